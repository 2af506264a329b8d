-- The facts of a table, with the parts of each version 1.0 subagent joined into one thread.
create temp macro thread_facts(name) as table
select f.* replace (coalesce(inline_roots.root_key, f.thread_key) as thread_key)
from facts(name) as f
left join inline_roots using (thread_key);

create temp view events as from thread_facts('events');

create temp view tool_results as from facts('tool_results');
