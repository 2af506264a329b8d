-- One row per response of the subagents in some rows of _starting_requests() and of their
-- callers, with the prices at which its thread would have done more work.
create macro _priced_steps(start_rows) as table
with _concerned as (
    select
        request_key, thread_key, request_index, compactions_before, model, requested_at, web_searches, cache_miss_reason,
        columns('_(tokens|usd|price)$')
    from requests
    semi join (select unnest([thread_key, calling_thread_key]) as thread_key from query_table(start_rows)) using (thread_key)
    where kind = 'message'
),

_explained as (from _with_causes('_concerned'))

select
    request_key, thread_key, request_index, compactions_before, requested_at,
    context_tokens, output_tokens, web_searches, previous_context_tokens, gap_seconds, cache_read_price, output_price,
    coalesce(_written_ttl(cache_write_5m_tokens, cache_write_1h_tokens), previous_ttl_seconds, 300) as ttl_seconds,
    if(ttl_seconds = 3600, cache_write_1h_price, cache_write_5m_price) as write_price,
    coalesce(history_price, cache_read_price) as carry_price,
    if(rebuild_cause = 'expired', rebuild_usd - resent_tokens * cache_read_price, 0) as expiry_usd
from _with_cuts('_explained');

-- One row per subagent of start_rows whose parent is archived, with the parent's context and
-- prices at the call. later_price is what the parent paid for a token of its history from then
-- to its next compaction, and wait_usd what it paid for a cache that expired meanwhile.
create macro _waiting_parents(start_rows, step_rows) as table
with _calls as (
    select
        *,
        count(*) over later as later_requests,
        max(context_tokens) over (partition by thread_key) as peak_tokens,
        count(carry_price) over later as priced_later_requests,
        sum(carry_price) over later as later_price,
        lag(requested_at) over backwards as next_requested_at,
        lag(carry_price) over backwards as next_price,
        lag(expiry_usd) over backwards as next_expiry_usd
    from query_table(step_rows)
    window
        backwards as (partition by thread_key, compactions_before order by request_index desc),
        later as (backwards rows between unbounded preceding and 1 preceding)
)

select
    _starts.thread_key, parent_model,
    context_tokens + output_tokens as parent_context_tokens, later_requests, peak_tokens,
    ttl_seconds, write_price, cache_read_price, output_price,
    -- Without the wait, would the parent's next request have found its cache?
    not is_background and next_expiry_usd > 0
        and epoch(next_requested_at) - epoch(max(ended_at) over awaited) <= ttl_seconds as is_cache_lost,
    coalesce(later_price, 0) - if(is_cache_lost, next_price - cache_read_price, 0) as later_price,
    priced_later_requests = later_requests as is_priced,
    if(is_cache_lost, next_expiry_usd / count(*) over awaited, 0) as wait_usd
from query_table(start_rows) as _starts
join _calls using (request_key)
window awaited as (partition by request_key, is_background);
