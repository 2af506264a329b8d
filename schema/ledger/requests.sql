-- The rows of ledger.Request.
select
    thread_key, request_key, request_index::bigint as request_index, epoch_us(requested_at) as requested_at,
    epoch_us(version_at) as version, position, model, coalesce(bytes_per_token, 3) as bytes_per_token, context_tokens, output_tokens,
    input_tokens, cache_write_5m_tokens + cache_write_1h_tokens as cache_write_tokens, cache_read_tokens, is_output_final,
    thinking_key, thinking_bytes, reply_key, reply_bytes
from added_rows('_requests')
left join basis using (model)
where is_in_portion(session_key) and kind = 'message'
