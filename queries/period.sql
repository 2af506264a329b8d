-- How does this period compare with the one before, and was my plan worth it?
--
-- The period is by default the 30 days up to the last selected request, and the
-- one before is as long. The projection adds the period's daily mean for each day
-- that is left of its last month.
--
-- With --plan-usd, or plan_usd in config.toml, the multiple is the work's cost at
-- API list prices over the plan's price for those days, a month being 30. Days
-- before the first request of all are not counted. Over 1, the plan was cheaper.
--
-- topic: everyday
-- param plan_usd number: what your subscription costs a month, in `dollars`
-- period: 30 days
-- layout: transposed
-- show: cost_usd, sessions, requests, previous_usd, change_share, month, month_usd, projected_usd, plan_period_usd, plan_multiple
-- label previous_usd: The period before
-- label change_share: Change
-- label month_usd: The month so far
-- label projected_usd: Projected for the month
-- label plan_period_usd: The plan, for these days
-- label plan_multiple: Cost over the plan's price
-- empty: no requests in this period
-- example: --since 7d
-- example: --plan-usd 200
with totals as (
    select
        coalesce(getvariable('since')::date, min(requested_at)::date) as first_day,
        coalesce(getvariable('last_day')::date, max(requested_at)::date) as last_day,
        last_day - first_day + 1 as days,
        count(distinct session_key) as sessions, count(*) as requests, count(*) - count(cost_usd) as unpriced_requests, sum(cost_usd) as cost_usd
    from selected_requests()
    having count(*) > 0
),

bounds as (
    select
        start_of_day(first_day - days::integer) as previous_at, start_of_day(first_day) as first_at,
        start_of_day(date_trunc('month', last_day)) as month_at, start_of_day(last_day + 1) as end_at
    from totals
),

around as (
    select
        sum(cost_usd) filter (requested_at >= previous_at and requested_at < first_at) as previous_usd,
        sum(cost_usd) filter (requested_at >= month_at and requested_at < end_at) as month_usd,
        min(requested_at)::date as began_on
    from requests_of_any_time(), bounds
),

spans as (
    select
        *,
        last_day - greatest(first_day, began_on) + 1 as counted_days,
        greatest(last_day(last_day) - greatest(last_day, least(getvariable('until')::date, current_date)), 0) as days_left
    from totals, around
)

select
    first_day, last_day, days, sessions, requests, unpriced_requests, cost_usd, previous_usd,
    cost_usd / nullif(previous_usd, 0) - 1 as change_share,
    strftime(last_day, '%Y-%m') as month, month_usd,
    if(days_left > 0, coalesce(month_usd, 0) + days_left * cost_usd / counted_days, null) as projected_usd,
    getvariable('plan_usd')::double as plan_usd,
    plan_usd * counted_days / 30 as plan_period_usd,
    cost_usd / plan_period_usd as plan_multiple
from spans
where if(getvariable('plan_usd') <= 0, error('--plan-usd must be above 0'), true);
