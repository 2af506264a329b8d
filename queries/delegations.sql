-- Which delegations did the least work for what they handed back?
--
-- New tokens are those that the model had not seen before. A run whose report is
-- nearly as large as its new tokens kept little out of its parent, and comes
-- first. Rereads are files that the parent had read already. A review without a
-- tool call looked at nothing. The long tier is Haiku's higher price for a large
-- context.
--
-- Two figures are estimates. The report's tokens come from its size. inline_usd is
-- the cost had the same work stayed in the parent: no start-up, but done on the
-- parent's context at the parent's prices, and read again by each later request
-- until a compaction. The saving is that less the run's cost, and less any
-- cache that the parent lost by waiting. The estimate leans towards delegating, so
-- the verdict is `too close` within its error, which docs/internals/estimates.md gives. These
-- are left out where the parent is not archived or a price is missing.
--
-- topic: delegation
-- show: session_id, agent_type, description, new_tokens, main_request_equivalents, report_tokens, new_to_report_ratio,
--   round_trips, tool_calls, files_reread, long_tier_requests, cost_usd, inline_usd, verdict
-- drop: long_tier_requests, inline_usd, main_request_equivalents, session_id, round_trips, report_tokens, files_reread, tool_calls
-- total: cost_usd
-- label new_to_report_ratio: Work per report
-- label main_request_equivalents: As main requests
-- label long_tier_requests: Long tier
-- label inline_usd: If not delegated
-- label verdict: Delegating
-- label round_trips: Requests
-- label tool_calls: Tools
-- label files_reread: Rereads
-- narrows: always
-- empty: no subagent runs in this period
-- example: --since 7d --limit 20
-- example: --agent-type Explore --wide
with long_tiers as (
    select thread_key, count(*) as long_tier_requests
    from requests join latest_prices() using (model)
    where family = 'haiku' and context_tokens > long_context_tokens
    group by thread_key
)

select
    session_id, agent_id, started_at, project, agent_type, model, description, is_background,
    new_tokens,
    new_tokens / nullif(main_new_tokens, 0) as main_request_equivalents,
    round_trips, report_tokens,
    new_tokens / nullif(report_tokens, 0) as new_to_report_ratio,
    tool_calls, files_read, files_reread,
    coalesce(long_tier_requests, 0) as long_tier_requests,
    later_requests, unpriced_requests, cost_usd, inline_usd, wait_usd,
    if(unpriced_requests = 0, inline_usd - cost_usd - wait_usd, null) as saving_usd,
    delegation_verdict(saving_usd, inline_usd, lean_usd) as verdict
from selected_delegations()
join subagent_tool_use() using (thread_key)
left join inlined_subagents() using (thread_key)
left join long_tiers using (thread_key)
cross join main_request_medians()
order by new_to_report_ratio nulls last, started_at, session_id, agent_id;
