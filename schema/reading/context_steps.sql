-- The rows of ask.ContextStep, for the thread whose key is the variable `read_key`. A
-- long thread has several requests to a step, whose context is that of the last.
with requests as (from main.requests where thread_key = getvariable('read_key')), -- all that selected_rebuilds() is to see

extent as (
    select max(request_index) as last_index, ceil(max(request_index) / 240)::integer as stride
    from _requests
    where thread_key = getvariable('read_key')
),

steps as (
    select
        (request_index - 1) // stride as step,
        min(request_index) as first_request_index,
        max(request_index) as last_request_index,
        max(compactions_before) as compactions
    from _requests, extent
    where thread_key = getvariable('read_key') and kind = 'message'
    group by step
),

items as materialized (
    select source, tokens, first_request_index, last_request_index, line_thread_key, line_version_at, line_position
    from context_items
    where thread_key = getvariable('read_key')
),

changes as (
    select (first_request_index - 1) // stride as step, source, tokens from items, extent
    union all
    select last_request_index // stride, source, -tokens from items, extent where last_request_index < last_index
),

levels as (
    select step, source, sum(coalesce(change, 0)) over (partition by source order by step) as tokens
    from steps
    cross join (select distinct source from items)
    left join (select step, source, sum(tokens) as change from changes group by all) using (step, source)
),

-- What the step answered: its latest prompt or tool call.
lines as (
    select (first_request_index - 1) // stride as step, max((line_version_at, line_position)) as line
    from items, extent
    where line_thread_key = getvariable('read_key') and source in ('prompt', 'summary', 'tool_input')
    group by step
),

rebuilds as (
    select (request_index - 1) // stride as step, sum(tokens)::bigint as rebuilt_tokens, sum(rebuild_usd) as rebuild_usd, arg_max(cause, tokens) as rebuild_cause
    from selected_rebuilds(), extent
    where thread_key = getvariable('read_key')
    group by step
)

select
    first_request_index, last_request_index, sources, tokens, line_address(line[1], line[2]) as address,
    compactions > coalesce(lag(compactions) over (order by step), 0) as is_after_compaction,
    rebuilt_tokens, rebuild_usd, rebuild_cause
from steps
join (select step, list(source order by source) as sources, list(greatest(tokens, 0) order by source) as tokens from levels group by step) using (step)
left join lines using (step)
left join rebuilds using (step)
order by step
