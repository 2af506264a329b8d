-- When did I hit a plan limit, and what had I spent by then?
--
-- A row is one time that work was stopped. Further refusals belong to it if they
-- came within five minutes of the last, or with no request answered in between.
-- The wait runs from the first refusal to the first answer after the last.
--
-- A limit is the account's, so the spend before it is that of all projects and
-- sessions; only --model and --machine narrow it. It is in API list prices, which
-- plans do not count in, and lacks whatever is not archived, such as claude.ai.
-- If the five-hour figures are alike, that is about what your plan allows.
--
-- topic: everyday
-- show: hit_at, session_id, refusals, wait_minutes, five_hours_usd, seven_days_usd
-- label five_hours_usd: 5 hours before
-- label seven_days_usd: 7 days before
-- empty: no plan limit was hit in this period
-- example: --since 90d
with answers as (
    select epoch_us(requested_at) as answered_us, requested_at, model, cost_usd
    from requests
    where is_selected_machine(machine)
),

refusals as (
    select
        limit_hits.*,
        answers.requested_at as resumed_at,
        epoch(hit_at) - epoch(lag(hit_at) over in_time) <= 300 or coalesce(lag(resumed_at) over in_time, 'infinity') >= hit_at
            and lag(hit_at) over in_time is not null as is_repeat
    from limit_hits
    semi join matching_threads() using (thread_key)
    asof left join answers on epoch_us(hit_at) < answered_us
    where hit_at is not null
    window in_time as (order by hit_at, thread_key)
),

stops as (
    select
        min(hit_at) as hit_at,
        arg_min(columns('^(session_id|project|agent_type)$'), (hit_at, thread_key)),
        count(*) as refusals,
        arg_max_null(resumed_at, hit_at) as resumed_at
    from (select *, count(*) filter (is_repeat is not true) over (order by hit_at, thread_key) as stop_number from refusals)
    group by stop_number
),

spending as (
    select
        hit_at,
        answered_us > epoch_us(hit_at) - 5 * 3600e6 as is_recent,
        count(*) as requests, count(*) - count(cost_usd) as unpriced_requests, sum(cost_usd) as cost_usd
    from stops
    join answers on answered_us <= epoch_us(hit_at) and answered_us > epoch_us(hit_at) - 7 * 86400 * 1000000::bigint
    where is_in_period(hit_at) and is_selected_model(model)
    group by all
)

select
    stops.*,
    round((epoch(resumed_at) - epoch(hit_at)) / 60)::bigint as wait_minutes,
    coalesce(sum(requests) filter (is_recent), 0) as five_hours_requests,
    if(five_hours_requests = 0, 0, sum(cost_usd) filter (is_recent)) as five_hours_usd,
    coalesce(sum(requests), 0) as seven_days_requests,
    if(seven_days_requests = 0, 0, sum(cost_usd)) as seven_days_usd,
    coalesce(sum(unpriced_requests), 0) as unpriced_requests
from stops left join spending using (hit_at)
where is_in_period(hit_at)
group by hit_at, session_id, project, agent_type, refusals, resumed_at
order by hit_at;
