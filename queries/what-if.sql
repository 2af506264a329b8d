-- What would the same tokens cost on another model or cache lifetime?
--
-- It reprices the selected requests at the prices of their own day, tiers for
-- long contexts included. A negative saving is a loss. The last share is of all
-- that the period cost, whatever the other filters select. Requests without
-- a price are left out of both costs and the saving. They leave their row's shares
-- empty, and the last share in every row.
--
-- This is an estimate. Another model would split the text into other tokens, take
-- other steps, and may not hold as long a context. --ttl changes only the price of
-- the writes, not which entries expire: cache-ttl replays that.
--
-- topic: context
-- param to text: the `model` whose prices to use
-- param ttl choice(5m, 1h): the lifetime at which to price all cache writes
-- param stage text...: only subagents whose top-level task matches this `REGEX`, as in stages
-- show: agent_type, requests, cost_usd, what_if_usd, saving_usd, saving_share, period_share
-- drop: requests
-- total: requests, cost_usd, what_if_usd, saving_usd, period_share
-- compared: saving_usd
-- label saving_share: Of its cost
-- label period_share: Of the period
-- narrows: stage
-- empty: no requests in this period, or with --stage no task that matches (see stages)
-- example: --to claude-sonnet-5-5 --agent-type general-purpose
-- example: --to claude-haiku-4-5 --stage 'fetch|search' --since 30d
-- example: --ttl 5m
with asked as (
    select normalized_model(getvariable('to')::varchar) as name
),

-- The newest model that has the name in it, as with `sonnet`, else the most alike.
nearest as (
    select arg_max(model, (if(contains(model, lower(name)), 1, jaro_similarity(model, name)), coalesce(valid_from, '-infinity'), model)) as model
    from asked, prices
),

checked as (
    select case
        when name is null and getvariable('ttl') is null then error('pass --to MODEL, --ttl 5m|1h or both')
        when name is null or name in (select model from prices) then name
        else error('no price for ' || name || ': try ' || model || ', or see `cclake prices`')
    end as to_model
    from asked, nearest
),

staged as (
    select thread_key
    from subagent_tasks()
    where task in (
        select task
        from (select distinct task from subagent_tasks()), (select unnest(getvariable('stage')::varchar[]) as pattern)
        where is_task_match(task, pattern)
    )
),

chosen as (
    from selected_requests()
    where getvariable('stage') is null or thread_key in (from staged)
),

totals as (
    select
        agent_type,
        count(*) as requests,
        count(*) - count(cost_usd + what_if_usd) as unpriced_requests,
        -- Like with like. With nothing to compare, the side that is known.
        coalesce(sum(cost_usd) filter (what_if_usd is not null), sum(cost_usd)) as cost_usd,
        coalesce(sum(what_if_usd) filter (cost_usd is not null), sum(what_if_usd)) as what_if_usd
    from repriced('chosen', normalized_model(getvariable('to')::varchar), getvariable('ttl'))
    group by agent_type
),

period as (
    select sum(cost_usd) as period_usd, count(*) - count(cost_usd) as period_unpriced
    from requests
    where is_within_days(if(getvariable('whole_sessions'), session_started_at, requested_at))
)

select
    totals.*,
    if(unpriced_requests < requests, cost_usd - what_if_usd, null) as saving_usd,
    priced_share(saving_usd, cost_usd, unpriced_requests) as saving_share,
    priced_share(saving_usd, period_usd, period_unpriced + unpriced_requests) as period_share,
    to_model
from checked, period, totals
order by saving_usd desc nulls last, agent_type;
