-- How does the cost split between main conversations and subagents?
--
-- Input is all that the model was sent, cached or not. Start-up is a thread's
-- first request, which carries the system prompt, the tools, the instruction
-- files and the brief. It is mostly written to the cache rather than read, so it
-- weighs more in cost than in input. Forks and Warmup agents count as subagents.
--
-- Shares of cost are of what has a price.
--
-- topic: subagents
-- layout: transposed
-- show: side, runs, requests, total_input_tokens, cached_share, output_tokens, mean_context_tokens,
--   cost_usd, cost_share, input_usd, cache_write_usd, cache_read_usd, output_usd, cache_read_cost_share,
--   startup_input_share, startup_cost_share, startup_total_cost_share
-- label total_input_tokens: Input tokens
-- label cached_share: Input read from the cache
-- label output_tokens: Output tokens
-- label cost_share: Share of all cost
-- label input_usd: Cost of uncached input
-- label cache_write_usd: Cost of cache writes
-- label cache_read_usd: Cost of cache reads
-- label output_usd: Cost of output
-- label cache_read_cost_share: Cache reads' share of its cost
-- label startup_input_share: Start-up's share of its input
-- label startup_cost_share: Start-up's share of its cost
-- label startup_total_cost_share: Start-up's share of all cost
-- empty: no requests in this period
-- example: --since 30d --with-subagents
with sides as (
    select
        if(agent_id is null, 'main', 'subagents') as side,
        count(distinct thread_key) as runs,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(new_tokens + cache_read_tokens) as total_input_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(output_tokens) as output_tokens,
        avg(context_tokens) as mean_context_tokens,
        sum(if(request_index = 1, context_tokens, 0)) as startup_tokens,
        sum(columns('_usd$')),
        sum(cost_usd * (request_index is not distinct from 1)::integer) as startup_usd
    from selected_requests()
    group by side
),

whole as (
    select sum(cost_usd) as all_usd from sides
)

select
    sides.*,
    cache_read_tokens / nullif(total_input_tokens, 0) as cached_share,
    priced_share(cost_usd, all_usd) as cost_share,
    priced_share(input_usd, cost_usd) as input_cost_share,
    priced_share(cache_write_usd, cost_usd) as cache_write_cost_share,
    priced_share(cache_read_usd, cost_usd) as cache_read_cost_share,
    priced_share(output_usd, cost_usd) as output_cost_share,
    startup_tokens / nullif(total_input_tokens, 0) as startup_input_share,
    priced_share(startup_usd, cost_usd) as startup_cost_share,
    priced_share(startup_usd, all_usd) as startup_total_cost_share
from sides, whole
order by side;
