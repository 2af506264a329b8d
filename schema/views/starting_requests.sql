-- The rows of _subagents() in sessions that reach the period, each with the parent's response that started it:
-- the one with the call, or else the last before it. Its columns are null if the parent is not archived.
create macro _starting_requests() as table
with _children as materialized (
    from _subagents() anti join (from _sessions where ended_at < start_of_day(getvariable('since'))) using (session_key)
),

_unlinked as (
    select _child.thread_key, arg_max(request_key, (requested_at, request_index)) as last_request_key
    from _children as _child
    join _requests on _requests.thread_key = parent_thread_key and requested_at <= started_at
    where parent_request_key is null and kind = 'message'
    group by _child.thread_key
)

select _children.*, request_key, _requests.thread_key as calling_thread_key, model as parent_model, prompt_key as turn_key
from _children
left join _unlinked using (thread_key)
left join _requests on request_key = coalesce(parent_request_key, last_request_key);
