-- One row per selected request and instruction file that was in its context. A file
-- is carried from its load to the next compaction, and by forks too. One that is loaded
-- again after a change is in the context twice.
--
-- column path: Path of the file. A worktree's file has that of the main copy.
-- column tokens: Its size in tokens, as in ledger().
-- column uncached_tokens: Those of them that the request did not read from the cache.
-- column cost_usd: US dollars that they cost in that request. Null without a price.
create macro carried_instructions() as table
select
    request_key, thread_key, requested_at, name as path, chars, bytes, content_hash, _files.source,
    sum(tokens) as tokens,
    coalesce(sum(tokens) filter (charge <> 'reread'), 0) as uncached_tokens,
    sum(cost_usd) as cost_usd
from carried_items() as _items
join (select distinct item_key, chars, bytes, content_hash, source from instruction_files) as _files using (item_key)
where _items.source = 'instructions'
group by request_key, thread_key, requested_at, name, chars, bytes, content_hash, _files.source, item_key;
