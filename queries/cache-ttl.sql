-- Would the other cache lifetime have cost less?
--
-- Writing for an hour costs more than for five minutes, and pays only if enough
-- pauses fall between the two. This estimate replays the real gaps between
-- requests: such a pause rewrites the context under 5m and reads it under 1h.
-- Threads of one project, agent type and model are taken to share their system
-- prompt and tools. It assumes the same work at the same pace. docs/internals/estimates.md
-- gives the error.
--
-- Claude Code's settings are promptCacheTtl and subagentPromptCacheTtl. Where the
-- mix in use beat either lifetime, the best is `both`. Requests without a price are
-- in none of the costs.
--
-- topic: advice
-- param by choice(agent-type): a row for each agent type
-- show: side, agent_type, ttl, pauses, cost_usd, cost_5m_usd, cost_1h_usd, best_ttl, saving_usd, saving_share
-- drop: saving_share, pauses, side
-- total: pauses, cost_usd, cost_5m_usd, cost_1h_usd, saving_usd
-- label ttl: In use
-- label cost_5m_usd: With 5m
-- label cost_1h_usd: With 1h
-- label best_ttl: Best
-- label saving_share: Of cost
-- empty: nothing was written to the cache in this period
-- example: --since 30d
-- example: --by agent-type
with sides as (
    select
        if(agent_id is null, 'main', 'subagents') as side,
        if(getvariable('by') is null, null, agent_type) as agent_type,
        case
            when sum(cache_write_1h_tokens) = 0 then '5m'
            when sum(cache_write_5m_tokens) = 0 then '1h'
            else 'both'
        end as ttl,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        count(*) filter (gap_seconds > 300 and gap_seconds <= 3600) as pauses,
        sum(cost_usd) as cost_usd,
        sum(cost_5m_usd) as cost_5m_usd,
        sum(cost_1h_usd) as cost_1h_usd
    from replayed_cache()
    group by 1, 2
    having sum(cache_write_tokens) > 0
)

select
    *,
    if(cost_usd is null, null, coalesce(cheaper_ttl(cost_usd, cost_5m_usd, cost_1h_usd), ttl)) as best_ttl,
    if(best_ttl = ttl, 0, cost_usd - least(cost_5m_usd, cost_1h_usd)) as saving_usd,
    priced_share(saving_usd, cost_usd) as saving_share
from sides
order by side, cost_usd desc nulls last, agent_type;
