-- One row per response, with what its lines say before deduplication. A response
-- is logged once per content block. A line that several files hold counts once.
--
-- column lines: Number of its lines.
-- column first_output_tokens: Output tokens on the first of them.
-- column summed_input_tokens: Sum of input_tokens over them.
-- column summed_cache_write_5m_tokens: The same for five-minute cache writes.
-- column summed_cache_write_1h_tokens: The same for one-hour cache writes.
-- column summed_cache_read_tokens: The same for cache reads.
-- column summed_output_tokens: The same for output.
create macro response_lines() as table
select
    request_key, line_count as lines, first_output_tokens, summed_input_tokens,
    greatest(summed_cache_write_tokens - summed_cache_write_1h_tokens, 0) as summed_cache_write_5m_tokens,
    least(summed_cache_write_1h_tokens, summed_cache_write_tokens) as summed_cache_write_1h_tokens,
    summed_cache_read_tokens, summed_output_tokens
from _requests
where kind = 'message';
