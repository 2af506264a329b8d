-- What did each five-hour window cost?
--
-- Plan limits are counted in windows of five hours. One begins at the full hour
-- of the first request after the last one ended. All requests set the windows,
-- whatever the filters select.
--
-- --active gives the window that is still open. Its burn rate is its cost over
-- the time since its first request, and the projection carries that on to its end.
-- Reports do not archive, so add --fresh to see the latest requests.
--
-- topic: everyday
-- param active boolean: only the open window, with burn rate and projection
-- param breakdown boolean: a row for each model
-- show: started_at, model, requests, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd, minutes_left, burn_usd_per_hour, projected_usd
-- total: requests, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- label burn_usd_per_hour: Cost per hour
-- label projected_usd: Projected cost
-- narrows: active
-- empty: no requests in this period, or with --active no window that is still open
-- example: --active --fresh
with busy_hours as (
    select distinct epoch_us(requested_at) // 3600000000 as hour from requests
),

windows as (
    select unnest(list_reduce(
        list([hour] order by hour),
        lambda starts, next: if(next[1] >= starts[-1] + 5, starts || next, starts)
    )) as first_hour
    from busy_hours
),

window_hours as (
    select first_hour, unnest(range(first_hour, first_hour + 5)) as hour from windows
),

totals as (
    select
        to_timestamp(first_hour * 3600) as started_at,
        to_timestamp((first_hour + 5) * 3600) as ends_at,
        if(getvariable('breakdown'), model, null) as model,
        sum(columns(lambda name: is_usage_column(name))),
        list(distinct model order by model) as models,
        min(requested_at) as first_requested_at,
        max(requested_at) as last_requested_at
    from selected_usage()
    join window_hours on hour = epoch_us(requested_at) // 3600000000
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
