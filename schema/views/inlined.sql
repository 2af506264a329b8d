-- One row per matching subagent, with the parent's response that started it: the
-- one with the call, or else the last before it. Null if the parent is not archived.
create macro _starting_requests() as table
with _moments as (
    select thread_key, requested_at, arg_max(request_key, request_index) as request_key
    from _requests
    where kind = 'message' and session_key in (select session_key from _threads where agent_id is not null and parent_request_key is null)
    group by thread_key, requested_at
)

select _child.thread_key, is_background, ended_at, coalesce(parent_request_key, request_key) as request_key
from _subagents() as _child
asof left join _moments on _moments.thread_key = parent_thread_key and started_at >= requested_at;

-- One row per subagent that passes every filter but time and model and whose parent
-- is archived, with an estimate of its cost had the same work stayed in the parent.
-- Join it to selected_delegations() on thread_key. Delegating saved
-- inline_usd - cost_usd - wait_usd. docs/estimates.md gives method and error.
--
-- column parent_model: Model of the parent's request that started it.
-- column parent_context_tokens: The parent's context after that request.
-- column later_requests: The parent's responses after that one, up to its next compaction.
-- column work_tokens: What the run added to its own context after start-up.
-- column inline_usd: US dollars for its requests on the parent's context and at the parent's prices, without
--   start-up, and for work_tokens in each of the later requests. Null if a price is missing.
-- column wait_usd: US dollars that the parent paid to rebuild a cache that expired while it waited for the run.
--   Runs that it waited for together share them.
create macro inlined_subagents() as table
with _starts as (from _starting_requests()),

_concerned as (
    from requests
    where kind = 'message' and session_key in (select session_key from _threads semi join _starts using (thread_key))
),

_steps as materialized (
    select
        request_key, thread_key, request_index, compactions_before, model, requested_at,
        context_tokens, output_tokens, web_searches, previous_context_tokens, gap_seconds, cache_read_price, output_price,
        coalesce(_written_ttl(cache_write_5m_tokens, cache_write_1h_tokens), previous_ttl_seconds, 300) as ttl_seconds,
        if(ttl_seconds = 3600, cache_write_1h_price, cache_write_5m_price) as write_price,
        -- One more token of history is written again whenever most of the history is.
        if(2 * rebuilt_tokens > previous_context_tokens, write_price, cache_read_price) as carry_price,
        if(rebuild_cause = 'expired', rebuilt_tokens * (write_price - cache_read_price), 0) as expiry_usd
    from _with_causes('_concerned')
),

_calls as (
    select
        *,
        count(*) over later as later_requests,
        count(carry_price) over later as priced_later_requests,
        sum(carry_price) over later as later_price,
        lag(requested_at) over backwards as next_requested_at,
        lag(carry_price) over backwards as next_price,
        lag(expiry_usd) over backwards as next_expiry_usd
    from _steps
    window
        backwards as (partition by thread_key, compactions_before order by request_index desc),
        later as (backwards rows between unbounded preceding and 1 preceding)
),

_parents as (
    select
        _starts.thread_key, model as parent_model,
        context_tokens + output_tokens as parent_context_tokens, later_requests,
        ttl_seconds, write_price, cache_read_price, output_price,
        -- Without the wait, would the parent's next request have found its cache?
        not is_background and next_expiry_usd > 0
            and epoch(next_requested_at) - epoch(max(ended_at) over awaited) <= ttl_seconds as is_cache_lost,
        coalesce(later_price, 0) - if(is_cache_lost, next_price - cache_read_price, 0) as later_price,
        priced_later_requests = later_requests as is_priced,
        if(is_cache_lost, next_expiry_usd / count(*) over awaited, 0) as wait_usd
    from _starts join _calls using (request_key)
    window awaited as (partition by request_key, is_background)
),

_work as (
    select
        thread_key, request_index, output_tokens, web_searches, gap_seconds,
        greatest(context_tokens - startup_tokens, 0) as work_tokens,
        least(greatest(context_tokens - previous_context_tokens, 0), work_tokens) as added_tokens
    from _steps
    join (select thread_key, context_tokens as startup_tokens from _steps where request_index = 1) using (thread_key)
)

select
    thread_key, parent_model, parent_context_tokens, later_requests,
    arg_max(_work.work_tokens, request_index) as work_tokens,
    sum(
        (parent_context_tokens + _work.work_tokens - added_tokens) * if(gap_seconds > ttl_seconds, write_price, cache_read_price)
        + added_tokens * write_price + output_tokens * output_price + _search_usd(web_searches)
    ) + arg_max(_work.work_tokens, request_index) * if(is_priced, later_price, null) as inline_usd,
    wait_usd
from _work join _parents using (thread_key)
group by thread_key, parent_model, parent_context_tokens, later_requests, is_priced, later_price, wait_usd;
