-- One row per subagent that passes every filter but time and model, whose session reaches
-- the period and whose parent is archived, with an estimate of its cost had the same work stayed in the parent.
-- Join it to selected_delegations() on thread_key. Delegating saved
-- inline_usd - cost_usd - wait_usd. docs/internals/estimates.md gives method and error.
--
-- column parent_model: Model of the parent's request that started it.
-- column parent_context_tokens: The parent's context after that request.
-- column later_requests: The parent's responses after that one, up to its next compaction.
-- column work_tokens: What the run added to its own context after start-up.
-- column inline_usd: US dollars for its requests on the parent's context and at the parent's prices, without
--   start-up, and for work_tokens in each of the later requests. Null if a price is missing.
-- column lean_usd: How much too high inline_usd may be.
-- column wait_usd: US dollars that the parent paid to rebuild a cache that expired while it waited for the run.
--   Runs that it waited for together share them.
create macro inlined_subagents() as table
with _starts as materialized (from _starting_requests())

from _inlined('_starts');

-- The same for the rows of _starting_requests(), given by name.
create macro _inlined(start_rows) as table
with _steps as materialized (from _priced_steps(start_rows)),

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
    -- Near the smallest usual window the parent may have compacted sooner, which also spares it its own history.
    inline_usd * if(peak_tokens + arg_max(_work.work_tokens, request_index) > 150000, 1, 0.35) as lean_usd,
    wait_usd
from _work join _waiting_parents(start_rows, '_steps') using (thread_key)
group by thread_key, parent_model, parent_context_tokens, later_requests, is_priced, later_price, wait_usd, peak_tokens;

-- Whether delegating `paid`, or was a `loss`, given its saving and two columns of inlined_subagents().
-- A saving within the estimate's error is `too close`.
create macro delegation_verdict(saving_usd, inline_usd, lean_usd) as
case when saving_usd > lean_usd then 'paid' when saving_usd < -0.05 * inline_usd then 'loss' when saving_usd is not null then 'too close' end;
