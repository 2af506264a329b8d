-- How many times a context would have been compacted on its way to this size.
create macro _compactions_until(context, compact_at, restart) as
if(context > compact_at, (context - compact_at) // greatest(compact_at - restart, 1000) + 1, 0);

-- The uncached input that is left when a context shrinks to `kept` tokens. What is cached goes first.
create macro _kept_input(input, context, kept) as input - greatest(least(input, context) - kept, 0);

-- Rows of _advised_requests(), given by name and with a column compact_at, had they compacted at that size.
-- kept_tokens is then the context, of which kept_read_tokens are read and kept_input_tokens not cached. A request that
-- compacts first pays for a call that reads the context and writes a summary of 5,000 tokens, and keeps only the shared prefix cached.
create macro _compacted(planned) as table
with _counted as (
    select *, if(kind = 'message', _compactions_until(context_tokens, compact_at, restart_tokens), 0) as _times from query_table(planned)
),

_kept as (
    select
        * exclude (_times),
        greatest(context_tokens - _times * greatest(compact_at - restart_tokens, 1000), least(context_tokens, restart_tokens)) as kept_tokens,
        _times > _compactions_until(previous_context_tokens, compact_at, restart_tokens) or _times > 0 and restart_tokens >= compact_at as compacts
    from _counted
)

select
    *,
    _kept_input(input_tokens, context_tokens, kept_tokens) as kept_input_tokens,
    least(
        greatest(if(compacts, 0, cache_read_tokens - (context_tokens - kept_tokens)), least(cache_read_tokens, prefix_tokens)),
        greatest(kept_tokens - input_tokens, 0)
    ) as kept_read_tokens,
    if(compacts, compact_at, 0) as summed_up_tokens,
    if(compacts, 5000, 0) as summary_tokens,
    2 * cache_read_tokens > context_tokens as is_warm,
    cache_read_tokens + cache_write_tokens = 0 as is_uncached
from _kept;

-- The best size at which to compact main conversations, or else `fixed_size`. Claude Code takes none
-- under 67,000. What a compaction makes the model read again is a guess, so half its cost is the error.
create macro _compact_lever(replayed, fixed_size) as table
with _sizes as (
    select unnest(if(fixed_size is null, range(70000, 500001, 10000), [greatest(fixed_size, 67000)])) as compact_at
),

_trials as (
    from query_table(replayed) join _sizes on context_tokens > compact_at
    where agent_id is null and kind = 'message'
),

_gains as (
    select
        compact_at, compacts,
        (cache_read_tokens - kept_read_tokens) * cache_read_price
            + (input_tokens - kept_input_tokens) * input_price
            + ((context_tokens - cache_read_tokens - input_tokens) - (kept_tokens - kept_read_tokens - kept_input_tokens)) * write_price
            - summed_up_tokens * case when is_warm then cache_read_price when is_uncached then input_price else write_price end
            - summary_tokens * output_price as saving_usd
    from _compacted('_trials')
)

select
    'compact' as lever, 'main conversations' as subject, compact_at as size, sum(saving_usd) as saving_usd,
    abs(sum(if(compacts, least(saving_usd, 0), 0))) / 2 as error_usd, 'quality' as risk
from _gains
group by compact_at
order by sum(saving_usd) > error_usd desc, sum(saving_usd) desc nulls last, compact_at desc
limit 1;
