-- What an update notes before it deletes the rows of the sessions in scope.
insert into last_stored_rows
select '_requests', max(rowid) from _requests
union all
select '_tool_calls', max(rowid) from _tool_calls
union all
select '_events', max(rowid) from _events;

insert into doubtful_causes select distinct cause_key from _entries where is_in_scope(session_key);
