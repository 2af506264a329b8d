-- One row per thread that holds a response or an event which another thread
-- holds too, with the thread that paid for it.
create temp table claims as
with holdings as materialized (
    select response_key as key, session_key, thread_key, is_copy, is_wrapped, logged_at, true as is_history
    from usage
    union all
    select event_key, session_key, thread_key, is_copy, false, logged_at, kind = 'prompt'
    from events
    where kind not in ('title', 'cost_state', 'pull_request', 'report', 'inline')
),

contested as (
    select key, min(session_key) <> max(session_key) as spans_sessions
    from holdings
    group by key
    having min(thread_key) <> max(thread_key)
),

claimants as (
    select
        key, session_key, thread_key,
        bool_or(is_copy) as is_named,
        bool_and(is_copy) as has_only_copies,
        bool_and(is_wrapped) as is_wrapped,
        bool_or(is_history) as is_history,
        min(logged_at) as logged_at
    from holdings semi join contested using (key)
    group by all
),

-- A session's own lines are those that no other session has. One without any
-- was last written before it was forked.
own_starts as (
    select session_key, coalesce(min(logged_at) filter (spans_sessions is not true), max(logged_at)) as own_start_at
    from holdings
    semi join claimants using (session_key)
    left join contested using (key)
    group by session_key
)

select
    key, thread_key, logged_at, claimants.is_history and not is_wrapped as is_history,
    first(thread_key) over (
        partition by key
        order by
            is_named desc, has_only_copies, own_start_at, session_id,
            -- Within a session the parent keeps what a fork subagent repeats.
            agent_id is not null, is_wrapped, is_fork, depth, first_line_at, agent_id
    ) as owner_key
from claimants
join own_starts using (session_key)
join sighted_threads using (thread_key);
