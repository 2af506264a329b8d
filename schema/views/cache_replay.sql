-- One row per response from an hour before the first of some requests, given by name, to their last, with the prefix
-- that it shares with the other threads of its project, agent type and model: the system prompt and the tools. Its
-- size is what their first requests typically read, or else those of other projects, and any of their requests renews it.
create macro _shared_prefixes(request_rows) as table
with _responses as not materialized (
    select
        request_key, requested_at, hash(project, agent_type, model) as prefix_key, hash(agent_type, model) as kind_key,
        request_index, is_fork, cache_read_tokens
    from _requests join _threads using (thread_key)
    where kind = 'message'
),

_warm_starts as materialized (from _responses where request_index = 1 and not is_fork and cache_read_tokens > 0),

_span as (select min(requested_at) - interval 1 hour as from_at, max(requested_at) as until_at from query_table(request_rows)),

_renewals as (
    select *, epoch_us(requested_at) / 1e6 as second from _responses, _span where requested_at between from_at and until_at
)

select
    request_key, request_index = 1 and not is_fork as is_cold_start, coalesce(own_tokens, usual_tokens, 0)::bigint as prefix_tokens,
    second - lag(second) over (partition by prefix_key order by second, request_key) as prefix_gap_seconds
from _renewals
left join (select prefix_key, median(cache_read_tokens) as own_tokens from _warm_starts group by prefix_key) using (prefix_key)
left join (select kind_key, median(cache_read_tokens) as usual_tokens from _warm_starts group by kind_key) using (kind_key);

-- The rows of selected_cache_writes(), each with its estimated cost under either
-- cache lifetime, the real gaps between requests replayed. Under the lifetime that
-- a thread really used, that is its cost. docs/internals/estimates.md gives method and error.
--
-- column ttl_seconds: The lifetime that its thread used then, 300 or 3600. Null if it had written nothing.
-- column prefix_tokens: The start of its context that it shares with other threads: the system prompt and tools.
-- column read_5m_tokens: The tokens that it would have read from the cache, had all writes been for five minutes.
-- column read_1h_tokens: The same for an hour.
-- column cost_5m_usd: US dollars had all writes been for five minutes. Null without a price.
-- column cost_1h_usd: The same for an hour.
create macro replayed_cache() as table
with _selected as materialized (from selected_requests())

from _replayed_cache('_selected');

-- The same for some rows of `requests`, given by name.
create macro _replayed_cache(request_rows) as table
with _replayed as (
    select
        * exclude (is_cold_start, prefix_gap_seconds),
        coalesce(previous_ttl_seconds, _written_ttl(cache_write_5m_tokens, cache_write_1h_tokens)) as ttl_seconds,
        cache_read_tokens + cache_write_tokens as _cached_tokens,
        case
            when ttl_seconds is distinct from 3600 or (is_cold_start or gap_seconds > 300) is not true then cache_read_tokens
            when prefix_gap_seconds <= 300 then if(is_cold_start, cache_read_tokens, least(cache_read_tokens, prefix_tokens))
            else 0
        end as read_5m_tokens,
        case
            when ttl_seconds is distinct from 300 then cache_read_tokens
            when rebuild_cause = 'expired' and gap_seconds <= 3600 then cache_read_tokens + rebuilt_tokens
            when prefix_gap_seconds > 300 and prefix_gap_seconds <= 3600
                then greatest(cache_read_tokens, least(_cached_tokens, prefix_tokens))
            else cache_read_tokens
        end as read_1h_tokens,
        cost_usd - cache_write_usd - cache_read_usd as _other_usd
    from _with_causes(request_rows)
    left join _shared_prefixes(request_rows) using (request_key)
)

select
    * exclude (_cached_tokens, _other_usd),
    _other_usd + read_5m_tokens * cache_read_price + (_cached_tokens - read_5m_tokens) * cache_write_5m_price as cost_5m_usd,
    _other_usd + read_1h_tokens * cache_read_price + (_cached_tokens - read_1h_tokens) * cache_write_1h_price as cost_1h_usd
from _replayed;

-- Rows of replayed_cache(), in a table or CTE given by name, with the tokens that they would have read and
-- written under the lifetime `ttl`: `5m`, `1h`, a column, or null for no change. Costs stay those that were paid.
create macro under_ttl(replayed, ttl) as table
select
    * exclude (_read_tokens, _written_tokens) replace (
        _read_tokens as cache_read_tokens,
        _written_tokens as cache_write_tokens,
        case ttl::varchar when '5m' then _written_tokens when '1h' then 0 else cache_write_5m_tokens end as cache_write_5m_tokens,
        case ttl::varchar when '1h' then _written_tokens when '5m' then 0 else cache_write_1h_tokens end as cache_write_1h_tokens
    )
from (
    select
        *,
        round(case ttl::varchar when '5m' then read_5m_tokens when '1h' then read_1h_tokens else cache_read_tokens end)::bigint as _read_tokens,
        cache_read_tokens + cache_write_tokens - _read_tokens as _written_tokens
    from query_table(replayed)
);

-- The lifetime that would have cost less than was paid, given the sums of cost_usd, cost_5m_usd
-- and cost_1h_usd. Null if neither would, as when a mix of both was the cheapest.
create macro cheaper_ttl(paid_usd, usd_5m, usd_1h) as
if(least(usd_5m, usd_1h) < paid_usd * (1 - 1e-9), if(usd_1h < usd_5m, '1h', '5m'), null);
