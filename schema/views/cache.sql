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
left join (select * exclude (session_key) from _predecessors semi join query_table(request_rows) using (request_key)) using (request_key);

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
