-- What would the same tokens cost on another model or cache lifetime?
--
-- It reprices the selected requests at the prices of their own day, tiers for
-- long contexts included. A negative saving is a loss. The last share is of all
-- that the period cost, whatever the other filters select. Requests without
-- a price are left out of both costs and the saving.
--
-- This is an estimate. Another model would split the text into other tokens, take
-- other steps, and may not hold as long a context. --ttl replays the real gaps
-- between requests, as cache-ttl does.
--
-- topic: advice
-- param to text: the `model` whose prices to use, or a family such as sonnet for its newest
-- param ttl choice(5m, 1h): the lifetime of all cache writes
-- param stage text...: only subagents whose top-level task matches this `REGEX`, as in stages
-- show: agent_type, requests, cost_usd, what_if_usd, saving_usd, saving_share, period_share
-- drop: requests
-- total: requests, cost_usd, what_if_usd, saving_usd, period_share
-- compared: saving_usd
-- label saving_share: Of its cost
-- label period_share: Of the period
-- narrows: stage
-- empty: no requests in this period, or with --stage no task that matches (see stages)
-- example: --to sonnet --agent-type general-purpose
-- example: --to claude-haiku-4-5 --stage 'fetch|search' --since 30d
-- example: --ttl 5m
with checked as (
    select if(
        getvariable('to') is null and getvariable('ttl') is null,
        error('pass --to MODEL, --ttl 5m|1h or both'),
        named_model(getvariable('to')::varchar)
    ) as to_model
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
    from replayed_cache(), checked
    where getvariable('stage') is null or thread_key in (from staged)
),

replayed as (
    from under_ttl('chosen', getvariable('ttl'))
),

totals as (
    select
        agent_type,
        count(*) as requests,
        count(*) - count(cost_usd + what_if_usd) as unpriced_requests,
        -- Like with like. With nothing to compare, the side that is known.
        coalesce(sum(cost_usd) filter (what_if_usd is not null), sum(cost_usd)) as cost_usd,
        coalesce(sum(what_if_usd) filter (cost_usd is not null), sum(what_if_usd)) as what_if_usd
    from repriced('replayed', to_model, null)
    group by agent_type
),

period as (
    select sum(cost_usd) as period_usd
    from requests
    where is_within_days(if(getvariable('whole_sessions'), session_started_at, requested_at))
)

select
    totals.*,
    if(unpriced_requests < requests, cost_usd - what_if_usd, null) as saving_usd,
    priced_share(saving_usd, cost_usd) as saving_share,
    priced_share(saving_usd, period_usd) as period_share,
    to_model
from checked, period, totals
order by saving_usd desc nulls last, agent_type;
