-- The lifetime in seconds of most of a request's cache writes. Null without any.
create macro _written_ttl(tokens_5m, tokens_1h) as
case when tokens_1h > tokens_5m then 3600 when tokens_5m > 0 then 300 end;

-- One row per response in the threads of some requests, given by name, with the one before it.
-- The threads are whole, so that a period's first request keeps its predecessor.
create macro _request_sequence(request_rows) as table
with _responses as (
    select
        request_key, thread_key, request_index, requested_at, model, context_tokens, compactions_before,
        least(cache_read_tokens + cache_write_5m_tokens + cache_write_1h_tokens, context_tokens) as cached_tokens,
        _written_ttl(cache_write_5m_tokens, cache_write_1h_tokens) as ttl_seconds,
        hash(thread_key, requested_at) in (select hash(thread_key, requested_at) from _requests where kind = 'compaction') as is_compacted_by_api
    from _requests semi join query_table(request_rows) using (thread_key)
    where kind = 'message'
)

select
    request_key,
    lag(context_tokens) over in_thread as previous_context_tokens,
    lag(cached_tokens) over in_thread as previous_cached_tokens,
    (epoch_us(requested_at) - epoch_us(lag(requested_at) over in_thread)) / 1e6 as gap_seconds,
    lag(ttl_seconds ignore nulls) over in_thread as previous_ttl_seconds,
    model <> lag(model) over in_thread as is_model_switch,
    compactions_before > lag(compactions_before) over in_thread or is_compacted_by_api as is_after_compaction
from _responses
window in_thread as (partition by thread_key order by request_index);

-- Rows of `requests`, given by name, with the columns of selected_cache_writes().
create macro _with_causes(request_rows) as table
select
    _explained.*, previous_context_tokens, gap_seconds, previous_ttl_seconds,
    if(request_index = 1, cache_write_tokens, 0) as startup_write_tokens,
    least(cache_write_tokens, greatest(0, coalesce(previous_cached_tokens, 0) - cache_read_tokens)) as rebuilt_tokens,
    cache_write_tokens - startup_write_tokens - rebuilt_tokens as new_write_tokens,
    case
        when rebuilt_tokens = 0 then null
        when is_after_compaction then 'compaction'
        when is_model_switch or cache_miss_reason = 'model_changed' then 'model_switch'
        when ends_with(cache_miss_reason, '_changed') then cache_miss_reason
        when gap_seconds > previous_ttl_seconds then 'expired'
        else 'prefix_change'
    end as rebuild_cause,
    case
        when cache_write_tokens = 0 then null
        when request_index = 1 then 'startup'
        when rebuilt_tokens > new_write_tokens then rebuild_cause
        else 'new'
    end as cause,
    cache_write_usd / nullif(cache_write_tokens, 0) as cache_write_price
from query_table(request_rows) as _explained
left join _request_sequence(request_rows) using (request_key);

-- The rows of selected_requests(), each with why it wrote to the cache. Its writes
-- are startup_write_tokens + rebuilt_tokens + new_write_tokens.
--
-- column previous_context_tokens: Context of the thread's previous response. Null for its first, and unless kind is `message`.
-- column gap_seconds: Seconds since that response began. Null likewise.
-- column previous_ttl_seconds: Lifetime of the thread's latest earlier cache write, 300 or 3600. Null if there is none.
-- column startup_write_tokens: All the writes of a thread's first request. 0 for any other.
-- column rebuilt_tokens: Writes of what had been cached already: min(writes, max(0, previous reads + previous writes - reads)).
-- column new_write_tokens: The other writes.
-- column rebuild_cause: The first that applies of `compaction`, `model_switch`, the API's own cache_miss_reason
--   (`tools_changed`, `system_changed` or `messages_changed`), `expired` (the gap is over the lifetime written)
--   and `prefix_change`. Null if rebuilt_tokens is 0.
-- column cause: The cause of most of its writes: `startup`, `new` or rebuild_cause. Null if it wrote nothing.
-- column cache_write_price: US dollars for one of the tokens that it wrote. Null without a write or a price.
create macro selected_cache_writes() as table
with _selected as (from selected_requests())

from _with_causes('_selected');
