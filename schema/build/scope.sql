-- An update resolves the sessions that have new facts, and those that widen_scope.sql adds.
create temp table scope as select distinct session_key from new_facts('thread_meta');

create temp macro is_in_scope(key) as key in (select session_key from scope);

-- The variable `files` holds just these batches.
create temp macro batches_in_scope() as table
select distinct batch from all_facts('thread_meta') where is_in_scope(session_key);

create temp macro facts(name) as table
select * exclude (batch) from read_facts('files', name) where is_in_scope(session_key);
