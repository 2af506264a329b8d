-- When did I hit a plan limit, and what had I spent by then?
--
-- A row is one time that work was stopped. Other refusals with status 429, such as
-- an API key's rate limit, are left out. The wait runs from the first refusal to the
-- first answer after the last.
--
-- Recent clients record which window was used up and when it resets. Refusals with
-- the same reset are then one row, and window_usd is the spend since that window
-- began. Otherwise a refusal belongs to the row before if it came within five
-- minutes, or with no request answered in between.
--
-- A limit is the account's, so the spend before it is that of all projects and
-- sessions; only --model and --machine narrow it. It is in API list prices, which
-- plans do not count in, and lacks whatever is not archived, such as claude.ai.
-- If the figures of a window are alike, that is about what your plan allows.
--
-- topic: everyday
-- show: hit_at, session_id, limit_window, resets_at, refusals, wait_minutes, window_usd, five_hours_usd, seven_days_usd
-- drop: refusals, session_id, five_hours_usd, seven_days_usd
-- label limit_window: Window
-- label window_usd: In window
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
    window in_time as (partition by limit_window, resets_at order by hit_at, thread_key)
),

numbered as (
    select
        *,
        count(*) filter (is_repeat is not true and resets_at is null)
            over (partition by limit_window, resets_at order by hit_at, thread_key) as stop_number
    from refusals
),

stops as (
    select
        min(hit_at) as hit_at,
        arg_min(columns('^(session_id|project|agent_type)$'), (hit_at, thread_key)),
        count(*) as refusals,
        arg_max_null(resumed_at, hit_at) as resumed_at,
        limit_window, resets_at,
        epoch_us(resets_at) - 3600000000 * case when limit_window = 'five_hour' then 5 when limit_window like 'seven_day%' then 7 * 24 end as window_start_us
    from numbered
    group by limit_window, resets_at, stop_number
),

spending as (
    select
        stops.*,
        answered_us > epoch_us(hit_at) - 5 * 3600e6 as is_recent,
        answered_us >= window_start_us as is_in_window,
        count(answered_us) as requests, count(answered_us) - count(cost_usd) as unpriced_requests, sum(cost_usd) as cost_usd
    from stops
    left join (from answers where is_selected_model(model))
        on answered_us <= epoch_us(hit_at) and answered_us > epoch_us(hit_at) - 7 * 24 * 3600000000
    where is_in_period(hit_at)
    group by all
)

select
    hit_at, session_id, project, agent_type, refusals, resumed_at,
    round((epoch(resumed_at) - epoch(hit_at)) / 60)::bigint as wait_minutes,
    coalesce(sum(requests) filter (is_recent), 0) as five_hours_requests,
    if(five_hours_requests = 0, 0, sum(cost_usd) filter (is_recent)) as five_hours_usd,
    sum(requests) as seven_days_requests,
    if(seven_days_requests = 0, 0, sum(cost_usd)) as seven_days_usd,
    sum(unpriced_requests) as unpriced_requests,
    limit_window, resets_at,
    if(window_start_us is null, null, coalesce(sum(requests) filter (is_in_window), 0)) as window_requests,
    if(window_requests = 0, 0, sum(cost_usd) filter (is_in_window)) as window_usd
from spending
group by hit_at, session_id, project, agent_type, refusals, resumed_at, limit_window, resets_at, window_start_us
order by hit_at;
