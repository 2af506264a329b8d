-- One row per response, with what the one before it in its thread left in the cache.
insert into _predecessors by name
with messages as (
    select
        session_key, request_key, thread_key, request_index, requested_at, model, context_tokens, compactions_before,
        least(cache_read_tokens + cache_write_5m_tokens + cache_write_1h_tokens, context_tokens) as cached_tokens,
        _written_ttl(cache_write_5m_tokens, cache_write_1h_tokens) as ttl_seconds,
        hash(thread_key, requested_at) in (select hash(thread_key, requested_at) from added_rows('_requests') where kind = 'compaction') as is_compacted_by_api
    from added_rows('_requests')
    where kind = 'message'
)

select
    session_key, request_key,
    lag(context_tokens) over in_thread as previous_context_tokens,
    lag(cached_tokens) over in_thread as previous_cached_tokens,
    (epoch_us(requested_at) - epoch_us(lag(requested_at) over in_thread)) / 1e6 as gap_seconds,
    lag(ttl_seconds ignore nulls) over in_thread as previous_ttl_seconds,
    model <> lag(model) over in_thread as is_model_switch,
    compactions_before > lag(compactions_before) over in_thread or is_compacted_by_api as is_after_compaction
from messages
window in_thread as (partition by thread_key order by request_index);
