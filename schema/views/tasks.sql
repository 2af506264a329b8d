-- One row per subagent, with the task that the main conversation gave out: its
-- own, or that of its ancestor of depth 1.
--
-- column task: That task's description, or `(TYPE)` for an agent that has none.
-- column is_nested: Whether another subagent started it.
create macro subagent_tasks() as table
select
    _agent.thread_key,
    coalesce(_top.description, if(_top.is_warmup, '(Warmup)', '(' || coalesce(_top.agent_type, 'unknown') || ')')) as task,
    _agent.depth > 1 as is_nested
from _threads as _agent
left join _threads as _top on _top.session_key = _agent.session_key and _top.agent_id = _agent.top_agent_id
where _agent.agent_id is not null;

-- Whether a task holds a match for a regular expression, in any case. It refuses
-- an expression that is not valid.
create macro is_task_match(task, pattern) as
if(
    try(regexp_matches('', pattern)) is null,
    error(pattern || ' is no regular expression: close its brackets, or put \ before ( [ * + ? to mean the character'),
    regexp_matches(task, '(?i)' || pattern)
);
