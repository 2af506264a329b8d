-- Why were tokens written to the cache?
--
--   startup        A thread's first request.
--   new            What was added since the previous request.
--   compaction     Written again after a compaction,
--   model_switch   or for another model,
--   tools_changed  or after the tools changed, where the API says so (likewise
--                  system_changed and messages_changed),
--   expired        or after a gap longer than the cache's lifetime,
--   prefix_change  or after some other change early in the context.
--
-- What a request wrote again is what the previous one had read or written, less
-- what it read itself, and at most its writes. A
-- request is counted under the cause of most of its writes. The extra is what
-- writing again cost over reading the same tokens. A share of cost is left out
-- while any of the writes has no price.
--
-- topic: context
-- show: cause, requests, cache_write_tokens, write_share, cost_usd, cost_share, extra_usd
-- total: requests, cache_write_tokens, write_share, cost_usd, cost_share, extra_usd
-- label cache_write_tokens: Tokens
-- label write_share: Of tokens
-- label cost_share: Of cost
-- empty: nothing was written to the cache in this period
-- example: --since 7d --agent-type main
with parts as (
    select
        cause as main_cause, cache_write_price, cache_read_price,
        unnest(['startup', 'new', rebuild_cause]) as part,
        unnest([startup_write_tokens, new_write_tokens, rebuilt_tokens]) as tokens
    from selected_cache_writes()
),

causes as (
    select
        part as cause,
        count(*) filter (part = main_cause) as requests,
        count(*) - count(cache_write_price) as unpriced_requests,
        sum(tokens) as cache_write_tokens,
        sum(tokens * cache_write_price) as cost_usd,
        sum(tokens * (cache_write_price - cache_read_price)) filter (part not in ('startup', 'new')) as extra_usd
    from parts
    where tokens > 0
    group by part
)

select
    *,
    cache_write_tokens / sum(cache_write_tokens) over () as write_share,
    priced_share(cost_usd, sum(cost_usd) over (), sum(unpriced_requests) over ()) as cost_share
from causes
order by cache_write_tokens desc, cause;
