-- What did each five-hour window cost?
--
-- Plan limits are counted in windows of five hours. Where Claude Code recorded when
-- one resets, as it does on hitting the limit, it began five hours before that.
-- Any other begins at the full hour of the first request after the last one ended,
-- but not before that end. All requests set the windows, whatever the filters select.
--
-- --active gives the window that is still open. Its burn rate is its cost over
-- the time since its first request, and the projection carries that on to its end.
-- Reports do not archive, so add --fresh to see the latest requests.
--
-- topic: everyday
-- param active boolean: only the open window, with burn rate and projection
-- param breakdown boolean: a row for each model
-- show: started_at, model, requests, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd, minutes_left, burn_usd_per_hour, projected_usd
-- drop: cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- bar: cost_usd
-- label burn_usd_per_hour: Cost per hour
-- label projected_usd: Projected cost
-- narrows: active
-- empty: no requests in this period, or with --active no window that is still open
-- example: --active --fresh
with busy_minutes as (
    select distinct epoch_us(requested_at) // 60000000 as minute from requests
),

recorded as (
    select distinct round(epoch(resets_at) / 60)::bigint - 300 as first_minute
    from limit_hits
    where limit_window = 'five_hour' and resets_at is not null
),

-- A step is [minute, 1] for the start of a recorded window, and [minute, 0] for the
-- last request of an hour outside of those.
steps as (
    select [first_minute, 1] as step from recorded
    union all
    select [max(minute), 0]
    from busy_minutes anti join (select unnest(range(first_minute, first_minute + 300)) as minute from recorded) using (minute)
    group by minute // 60
),

-- Each start depends on the one before, so the steps are folded in order into a list of starts.
starts as (
    select unnest(list_reduce(
        list(step order by step),
        lambda starts, step: case
            when step[2] = 1 then starts || [step[1]]
            when step[1] >= starts[-1] + 300 then starts || [greatest(step[1] // 60 * 60, starts[-1] + 300)]
            else starts
        end,
        [0::bigint]
    )[2:]) as first_minute
    from steps
),

windows as (
    select first_minute, least(first_minute + 300, lead(first_minute) over (order by first_minute)) as end_minute
    from starts
),

window_minutes as (
    select minute, first_minute, end_minute from busy_minutes asof join windows on minute >= first_minute
),

totals as (
    select
        to_timestamp(first_minute * 60) as started_at,
        to_timestamp(end_minute * 60) as ends_at,
        if(getvariable('breakdown'), model, null) as model,
        sum(columns(lambda name: is_usage_column(name))),
        list(distinct model order by model) as models,
        min(requested_at) as first_requested_at,
        max(requested_at) as last_requested_at
    from selected_usage()
    join window_minutes on minute = epoch_us(requested_at) // 60000000
    group by 1, 2, 3
),

rates as (
    select
        *,
        now() >= started_at and now() < ends_at as is_active,
        if(getvariable('active'), (epoch(ends_at) - epoch(now())) / 3600, null) as hours_left,
        epoch(now()) - epoch(min(first_requested_at) over (partition by started_at)) as seconds_used,
        -- At least a minute, or the first request would project a fortune.
        if(getvariable('active'), greatest(seconds_used, 60) / 3600, null) as hours_used
    from totals
)

select
    * exclude (hours_left, seconds_used, hours_used),
    round(hours_left * 60)::bigint as minutes_left,
    total_tokens / hours_used / 60 as burn_tokens_per_minute,
    cost_usd / hours_used as burn_usd_per_hour,
    cost_usd + burn_usd_per_hour * hours_left as projected_usd
from rates
where is_active or getvariable('active') is not true
order by started_at, model;
