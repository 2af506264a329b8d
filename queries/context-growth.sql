-- Is the context growing faster than it used to?
--
-- Week by week, for main conversations unless --agent-type names another: the
-- tokens that each request added to the context of the one before (compactions
-- aside), the peak context of the middle and the largest thread, and compactions.
--
-- The trend is the slope of a line through all the additions, in tokens per request
-- per week, and stands in the last row. Its 95% interval allows for requests of one
-- session being alike; if the interval includes zero, no trend has been shown.
--
-- topic: changes
-- show: week, sessions, added_tokens_mean, peak_tokens_median, peak_tokens_max, compactions, trend
-- drop: sessions, peak_tokens_max
-- label added_tokens_mean: Added per request
-- label peak_tokens_median: Median peak
-- label peak_tokens_max: Largest peak
-- label trend: Trend per week
-- empty: no requests in this period
-- example: --project shop
with additions as (
    select
        thread_key, session_id, requested_at, context_tokens, model,
        compactions_before - lag(compactions_before, 1, compactions_before) over in_order as compactions,
        if(compactions = 0 and request_index > 1, greatest(context_tokens - lag(context_tokens) over in_order, 0), null) as added_tokens
    from requests
    semi join matching_threads() using (thread_key)
    where kind = 'message' and (agent_id is null or getvariable('agent_type') is not null)
    window in_order as (partition by thread_key order by request_index)
    qualify is_in_period(requested_at) and is_selected_model(model) and is_selected_machine(machine)
),

-- Converting to a time zone is slow, so it is done once per quarter of an hour. In every
-- zone a week begins on one.
weeks as (
    select quarter, date_trunc('week', to_timestamp(quarter * 900))::date as week
    from (select distinct epoch_us(requested_at) // 900000000 as quarter from additions)
),

points as (
    select additions.*, week, 0 as series, (week - date '2025-01-06') / 7 as x, added_tokens as y
    from additions
    join weeks on quarter = epoch_us(requested_at) // 900000000
),

peaks as (
    select week, median(peak) as peak_tokens_median, max(peak) as peak_tokens_max
    from (select week, max(context_tokens) as peak from points group by week, thread_key)
    group by week
),

by_week as (
    select
        week, x, count(distinct session_id) as sessions, count(*) as requests, sum(compactions)::bigint as compactions,
        avg(added_tokens) as added_tokens_mean, median(added_tokens) as added_tokens_median
    from points
    group by week, x
)

select
    week, by_week.sessions, requests, added_tokens_mean, added_tokens_median, peak_tokens_median, peak_tokens_max, compactions,
    intercept + slope * x as fitted_tokens,
    fitted_tokens - fit_margin(errors, x) as fitted_low_tokens,
    fitted_tokens + fit_margin(errors, x) as fitted_high_tokens,
    slope as trend_tokens, slope_low as trend_low_tokens, slope_high as trend_high_tokens,
    -- The trend as a sentence, shown in the last row only.
    case
        when week < max(week) over () then null
        when slope is not null then format('{} ({} to {})', signed_count(slope), signed_count(slope_low), signed_count(slope_high))
        when reason = 'fewer than five sessions' then 'none: ' || reason
        else 'none: too few weeks'
    end as trend
from by_week
join peaks using (week)
left join clustered_fit('points') on true
order by week;
