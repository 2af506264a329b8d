-- One row per response or event, with what precedes it in its thread.
create temp table steps as
with placed as (
    select
        thread_key, version_at, position, requested_at as logged_at, response_key as key, 'response' as kind,
        coalesce(results_at, ended_at) as input_at
    from responses
    union all
    select
        thread_key, version_at, position, logged_at, event_key, kind,
        if(kind in ('prompt', 'warmup', 'nudge'), logged_at, null)
    from owned_events
    where kind not in ('title', 'queued')
),

-- Timestamps go backwards, so within a file position decides. The latest time
-- reached so far only interleaves the files of one thread.
timed as (
    select *, max(logged_at) over (partition by thread_key, version_at order by position, key rows unbounded preceding) as reached_at
    from placed
)

select
    key,
    kind = 'response' as is_response,
    count(nullif(kind = 'response', false)) over so_far::integer as requests_so_far,
    count(nullif(kind = 'compaction', false)) over so_far::integer as compactions_before,
    last_value(if(kind in ('prompt', 'warmup'), key, null) ignore nulls) over so_far as prompt_key,
    lag(input_at ignore nulls) over so_far as input_at
from timed
window so_far as (partition by thread_key order by reached_at, position, key rows unbounded preceding);
