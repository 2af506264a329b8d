-- One row per stretch of a thread's requests in which an item was in the context. Running
-- sums of it give the context of each request by source. No filter applies. An item has
-- several rows if it moved, or if the cache ended inside it.
--
-- column source: What kind of text it is, as in ledger().
-- column name: As in ledger().
-- column label: As in ledger().
-- column tokens: How many tokens of the context it took up.
-- column first_request_index: The request_index of the first request that held it.
-- column last_request_index: That of the last.
-- column layer: Orders the items of one request, from the start of the context.
-- column item_key: Identifies the item within its thread, as in ledger().
-- column line_thread_key: The thread in whose transcript its line is.
-- column line_version_at: Tells that file from other versions of it.
-- column line_position: Byte offset of its line in that file.
create view context_items as
select
    source, name, label, tokens * share as tokens, first_request as first_request_index, last_request as last_request_index,
    layer, thread_key, _entries.session_key, item_key, line_thread_key, make_timestamptz(line_version) as line_version_at, line_position
from _entries
join _layers using (thread_key, layer)
join _causes using (cause_key);

-- One row per selected request and row of context_items that it held. That is many, so
-- narrow it to a few requests or sources; ledger() has the sums.
--
-- column source: What kind of text it is, as in ledger().
-- column name: As in ledger().
-- column label: As in ledger().
-- column tokens: How many tokens of the context it took up.
-- column charge: How the request paid for it: `write`, `reread` or `rebuild`.
-- column cost_usd: US dollars that it cost in that request. Null without a price.
-- column item_key: Identifies the item within its thread, as in ledger().
create macro carried_items() as table
with _selected as (from selected_requests())

select
    request_key, _held.thread_key, request_index, requested_at, source, name, label, tokens,
    case when layer <= read_layer then 'reread' when layer <= cached_layer then 'rebuild' else 'write' end as charge,
    tokens * if(layer <= read_layer, read_price, sent_price) as cost_usd,
    item_key
from context_items as _held
join _with_cuts('_selected') as _holder
    on _holder.thread_key = _held.thread_key and request_index between first_request_index and last_request_index
where top_layer > 0;
