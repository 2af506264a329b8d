-- One row per matching subagent of _sessions_since() the period began, with the parent's response that started it: the
-- one with the call, or else the last before it. Null if the parent is not archived.
create macro _starting_requests() as table
with _moments as (
    select thread_key, requested_at, arg_max(request_key, request_index) as request_key
    from _requests
    where kind = 'message' and session_key in (select session_key from _threads where agent_id is not null and parent_request_key is null)
    group by thread_key, requested_at
)

select _child.thread_key, is_background, ended_at, coalesce(parent_request_key, request_key) as request_key
from _subagents() as _child
semi join _sessions_since(getvariable('since')) using (session_key)
asof left join _moments on _moments.thread_key = parent_thread_key and started_at >= requested_at;
