-- One row per selected request and instruction file that was in its context. A file
-- is carried from its load to the next compaction, and by forks too. One that is loaded
-- again after a change is in the context twice.
--
-- column path: Path of the file. A worktree's file has that of the main copy.
-- column tokens: Its estimated size in tokens.
-- column uncached_tokens: Those of them that the request did not read from the cache.
-- column cost_usd: US dollars that they cost in that request. Null without a price.
create macro carried_instructions() as table
with _own_loads as (
    select
        thread_key, regexp_replace(path, '[/\\]\.claude[/\\]worktrees[/\\][^/\\]+', '') as path,
        chars, bytes, content_hash, source, requests_before, is_startup
    from instruction_files
    where is_startup or is_nested or requests_before > 0
),

_loads as (
    select *, thread_key as loader_key from _own_loads
    union all
    select forks.thread_key, _own_loads.* exclude (thread_key), _own_loads.thread_key
    from _threads as forks
    join _own_loads on _own_loads.thread_key = forks.instructed_by_key and is_startup
),

_reach as (
    select thread_key, max(compactions_before) as compactions from _requests group by thread_key
),

-- The first request to carry a file shows where in the context the file ends.
_placed as (
    select
        _loads.*, opening.context_tokens as end_tokens,
        -- Older clients load the files again after a compaction, and record neither time.
        unnest(case
            when source = 'inferred' then range(compactions + 1)
            else [if(loader_key = _loads.thread_key, opening.compactions_before, 0)]
        end)::integer as compactions_before,
        least(_instruction_tokens(bytes, tokens_per_byte), end_tokens) as tokens
    from _loads
    join _requests as opening on opening.thread_key = loader_key and opening.request_index = requests_before + 1
    join _reach on _reach.thread_key = _loads.thread_key
    left join instruction_token_rates() using (model)
)

select
    request_key, thread_key, requested_at, path, chars, bytes, content_hash, source, tokens,
    least(greatest(end_tokens - cache_read_tokens, 0), new_tokens, tokens) as uncached_tokens,
    uncached_tokens * (input_usd + cache_write_usd) / greatest(new_tokens, 1)
        + (tokens - uncached_tokens) * cache_read_price as cost_usd
from selected_requests()
join _placed using (thread_key, compactions_before)
where request_index > requests_before;
