-- A request has a missing or negative count.
select request_key
from _requests
where (input_tokens >= 0 and cache_write_5m_tokens >= 0 and cache_write_1h_tokens >= 0
    and cache_read_tokens >= 0 and output_tokens >= 0 and context_tokens >= 0) is not true
