-- One row per thread, in a table or CTE of `requests` given by name, whose context
-- outgrew `limit_tokens`, with saving_usd: the estimated gain from compacting at
-- that size. Each such compaction reads the context, writes a summary of 5,000
-- tokens, and leaves a context of the start-up and 15,000 more to be cached anew.
create macro compacted_sooner(large, limit_tokens) as table
with _overflowing as (
    select
        _large.*,
        _start.context_tokens + 15000 as base_tokens,
        (_large.context_tokens - limit_tokens) // (limit_tokens - base_tokens) + 1 as extra_compactions,
        extra_compactions * (limit_tokens - base_tokens) as dropped_tokens,
        if(_large.cache_write_tokens > 0, cache_write_usd / _large.cache_write_tokens, input_price) as new_price
    from query_table(large) as _large
    join _requests as _start on _start.thread_key = _large.thread_key and _start.request_index = 1
    -- A thread that starts near the limit would do nothing but compact.
    where _large.kind = 'message' and _large.context_tokens > limit_tokens and _start.context_tokens + 15000 < 0.75 * limit_tokens
),

_stretches as (
    select
        thread_key,
        sum(least(dropped_tokens, cache_read_tokens) * cache_read_price + greatest(dropped_tokens - cache_read_tokens, 0) * new_price)
            - max(limit_tokens * cache_read_price + 5000 * output_price + base_tokens * new_price) as saving_usd
    from _overflowing
    group by thread_key, compactions_before, extra_compactions
)

select thread_key, sum(saving_usd) as saving_usd
from _stretches
group by thread_key;
