-- One row per response, with the prefix that it shares with the other threads of
-- its project, agent type and model: the system prompt and the tools. Its size
-- is what their first requests typically read, and any of their requests renews it.
create macro _shared_prefixes() as table
with _responses as (
    select
        request_key, hash(project, agent_type, model) as prefix_key, epoch_us(requested_at) / 1e6 as second,
        request_index = 1 and not is_fork as is_cold_start, cache_read_tokens
    from _requests join _threads using (thread_key)
    where kind = 'message'
),

_sizes as (
    select prefix_key, median(cache_read_tokens) as prefix_tokens
    from _responses
    where is_cold_start and cache_read_tokens > 0
    group by prefix_key
)

select
    request_key, is_cold_start, coalesce(prefix_tokens, 0) as prefix_tokens,
    second - lag(second) over (partition by prefix_key order by second, request_key) as prefix_gap_seconds
from _responses
left join _sizes using (prefix_key);

-- The rows of selected_cache_writes(), each with its estimated cost under either
-- cache lifetime, the real gaps between requests replayed. Under the lifetime that
-- a thread really used, that is its cost. docs/estimates.md gives method and error.
--
-- column ttl_seconds: The lifetime that its thread used then, 300 or 3600. Null if it had written nothing.
-- column cost_5m_usd: US dollars had all writes been for five minutes. Null without a price.
-- column cost_1h_usd: The same for an hour.
create macro replayed_cache() as table
with _replayed as (
    select
        * exclude (is_cold_start, prefix_tokens, prefix_gap_seconds),
        coalesce(previous_ttl_seconds, _written_ttl(cache_write_5m_tokens, cache_write_1h_tokens)) as ttl_seconds,
        cache_read_tokens + cache_write_tokens as _cached_tokens,
        case
            when ttl_seconds is distinct from 3600 or (is_cold_start or gap_seconds > 300) is not true then cache_read_tokens
            when prefix_gap_seconds <= 300 then if(is_cold_start, cache_read_tokens, least(cache_read_tokens, prefix_tokens))
            else 0
        end as _read_5m_tokens,
        case
            when ttl_seconds is distinct from 300 then cache_read_tokens
            when rebuild_cause = 'expired' and gap_seconds <= 3600 then cache_read_tokens + rebuilt_tokens
            when prefix_gap_seconds > 300 and prefix_gap_seconds <= 3600
                then greatest(cache_read_tokens, least(_cached_tokens, prefix_tokens))
            else cache_read_tokens
        end as _read_1h_tokens,
        cost_usd - cache_write_usd - cache_read_usd as _other_usd
    from selected_cache_writes()
    left join _shared_prefixes() using (request_key)
)

select
    * exclude (_cached_tokens, _read_5m_tokens, _read_1h_tokens, _other_usd),
    _other_usd + _read_5m_tokens * cache_read_price + (_cached_tokens - _read_5m_tokens) * cache_write_5m_price as cost_5m_usd,
    _other_usd + _read_1h_tokens * cache_read_price + (_cached_tokens - _read_1h_tokens) * cache_write_1h_price as cost_1h_usd
from _replayed;
