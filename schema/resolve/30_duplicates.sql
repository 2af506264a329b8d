-- One row per thread that holds a response or an event which another thread
-- holds too, with the thread that paid for it. This is the one rule of who owns a copy;
-- docs/guide/counting.md gives it in words. is_history marks what only a fork would repeat.
create temp table duplicates as
with occurrences as materialized (
    select response_key as key, session_key, thread_key, is_copy, is_wrapped, logged_at, not is_model_call as is_history
    from usage
    union all
    select event_key, session_key, thread_key, is_copy, false, logged_at, kind = 'prompt'
    from events
    where kind not in ('title', 'cost_state', 'pull_request', 'report', 'handback', 'inline', 'call_sent', 'call_line')
),

shared_keys as (
    select key, min(session_key) <> max(session_key) as spans_sessions
    from occurrences
    group by key
    having min(thread_key) <> max(thread_key)
),

holders as (
    select
        key, session_key, thread_key,
        bool_or(is_copy) as is_named_payer,
        bool_and(is_copy) as has_only_copies,
        bool_and(is_wrapped) as is_wrapped,
        bool_or(is_history) as is_history,
        min(logged_at) as logged_at
    from occurrences semi join shared_keys using (key)
    group by all
),

-- A session's own lines are those that no other session has. A session without any
-- was left before it was forked, so its last line dates it.
own_starts as (
    select session_key, coalesce(min(logged_at) filter (spans_sessions is not true), max(logged_at)) as own_start_at
    from occurrences
    semi join holders using (session_key)
    left join shared_keys using (key)
    group by session_key
)

select
    key, thread_key, logged_at, holders.is_history and not is_wrapped as is_history,
    first(thread_key) over (
        partition by key
        order by
            is_named_payer desc, has_only_copies, own_start_at, session_id,
            -- Within a session the parent keeps what a fork subagent repeats.
            agent_id is not null, is_wrapped, is_fork, depth, first_line_at, agent_id
    ) as owner_key
from holders
join own_starts using (session_key)
join thread_details using (thread_key);

-- The rows of `duplicates` that another thread paid for.
create temp table copies as
select key, thread_key, owner_key from duplicates where thread_key <> owner_key;
