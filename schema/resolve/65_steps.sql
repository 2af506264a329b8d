-- One row per response or event, with what precedes it in its thread.
create temp table steps as
with placed as not materialized (
    select
        thread_key, version_at, position, requested_at as logged_at, response_key as key,
        true as is_response, not is_model_call as is_message, false as is_compaction, null as prompt_key,
        if(is_model_call, null, coalesce(results_at, ended_at)) as input_at
    from responses
    union all
    select
        thread_key, version_at, position, logged_at, event_key,
        false, false, kind = 'compaction', if(kind in ('prompt', 'warmup'), event_key, null),
        if(kind in ('prompt', 'warmup', 'nudge'), logged_at, null)
    from owned_events
    where kind not in ('title', 'queued')
),

in_several_files as (
    select thread_key from placed group by thread_key having min(version_at) <> max(version_at)
),

-- Timestamps can go backwards, so within a file the position gives the order. Where a
-- thread has several files, they are merged by the latest time that each has reached.
reached as (
    select key, max(logged_at) over (partition by thread_key, version_at order by position, key rows unbounded preceding) as reached_at
    from placed
    semi join in_several_files using (thread_key)
)

select
    key,
    is_response,
    count(nullif(is_message, false)) over so_far::integer as requests_so_far,
    count(nullif(is_compaction, false)) over so_far::integer as compactions_before,
    last_value(prompt_key ignore nulls) over so_far as prompt_key,
    lag(input_at ignore nulls) over so_far as input_at
from placed
left join reached using (key)
window so_far as (partition by thread_key order by reached_at, position, key rows unbounded preceding);
