-- How well does the cache pay in main conversations and in each kind of subagent?
--
-- A token is written once, at more than the input price, and then read cheaply.
-- Its lifetime price is the write and all its reads, as a multiple of the input
-- price. A short thread reads each token seldom, so writes are most of its cost.
-- Writes after more than five idle minutes are those that a longer lifetime
-- might avoid; `cache-ttl` works that out. A fork also reads what its parent
-- wrote.
--
-- A figure in dollars or prices is left out while any request under it has no
-- price.
--
-- topic: delegation
-- layout: transposed
-- show: thread_kind, runs, cost_usd, cost_share, cache_write_tokens, write_cost_share, startup_write_share,
--   idle_write_share, reads_per_write, lifetime_price_multiple
-- label cost_share: Share of all cost
-- label cache_write_tokens: Tokens written
-- label write_cost_share: Writes' share of cost
-- label startup_write_share: Written at start-up
-- label idle_write_share: Written after 5 idle minutes
-- label lifetime_price_multiple: Lifetime price of a token
-- empty: no requests in this period
-- example: --since 14d
with kinds as (
    select
        thread_key,
        case
            when agent_id is null then 'main'
            when is_fork then 'fork'
            when is_warmup then 'warmup'
            when is_background then 'background'
            else 'foreground'
        end as thread_kind
    from thread_labels()
),

totals as (
    select
        thread_kind,
        count(distinct thread_key) as runs,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(columns('^(cost_usd|cache_(write|read)_(usd|tokens)|startup_write_tokens)$')),
        sum(if(gap_seconds > 300, cache_write_tokens, 0)) as idle_write_tokens,
        sum(cache_write_tokens * input_price) as as_input_usd
    from selected_cache_writes()
    join kinds using (thread_key)
    group by thread_kind
)

select
    * exclude (as_input_usd),
    priced_share(cost_usd, sum(cost_usd) over ()) as cost_share,
    priced_share(cache_write_usd, cost_usd) as write_cost_share,
    startup_write_tokens / nullif(cache_write_tokens, 0) as startup_write_share,
    idle_write_tokens / nullif(cache_write_tokens, 0) as idle_write_share,
    cache_read_tokens / nullif(cache_write_tokens, 0) as reads_per_write,
    priced_share(cache_write_usd + cache_read_usd, as_input_usd) as lifetime_price_multiple
from totals
order by list_position(['main', 'foreground', 'background', 'fork', 'warmup'], thread_kind);
