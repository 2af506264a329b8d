-- The rows of selected_tool_calls() that delegated work, each with whether the archive has
-- a request of the subagent. Without one, what the subagent spent is in no figure.
--
-- column is_recorded: Whether it has.
create macro delegating_calls() as table
with _runs as materialized (
    select session_key, parent_call_id as tool_use_id, is_warmup or is_fork or workflow_run_id is not null as is_uncalled
    from _threads
    semi join (select thread_key from _requests where request_index = 1) using (thread_key)
    where agent_id is not null
)

select
    _calls.*,
    -- Older clients do not link a subagent to its call, so there they are counted off.
    is_linked is true or coalesce(unlinked_runs, 0) >= row_number() over (
        partition by session_key, is_linked order by called_at, tool_use_id
    ) as is_recorded
from selected_tool_calls() as _calls
left join (select distinct session_key, tool_use_id, true as is_linked from _runs) using (session_key, tool_use_id)
left join (
    select session_key, count(*) as unlinked_runs from _runs where tool_use_id is null and not is_uncalled group by session_key
) using (session_key)
where tool_name in ('Agent', 'Task', 'Workflow') and not is_error;
