-- One row per thread that repeats the history of others, with the one that it was
-- forked from: a fork of a fork repeats several threads, and comes from the last.
--
-- A fork that recorded no instruction files of its own has those of instructed_by_key:
-- the last of those threads that recorded any, or else the first.
create temp table forks as
with instructed as (
    select distinct thread_key
    from owned_events join (from steps where not is_response) on key = event_key
    where kind = 'instructions' and requests_so_far = 0
),

origins as (
    select
        thread_key,
        arg_max(owner_key, (logged_at, owner_key)) as forked_from_key,
        max(logged_at) as forked_at,
        coalesce(
            arg_max(owner_key, (logged_at, owner_key)) filter (owner_key in (from instructed)),
            arg_min(owner_key, (logged_at, owner_key))
        ) as instructed_by_key
    from duplicates
    where thread_key <> owner_key and is_history
    group by thread_key
)

select * replace (if(thread_key in (from instructed), null, instructed_by_key) as instructed_by_key)
from origins;
