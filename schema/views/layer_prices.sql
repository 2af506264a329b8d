-- Rows of `requests`, given by name, with where the cache ended among their layers,
-- and what one token cost on either side. Each side shares all of its dollars, and
-- those of a side without tokens, which odd usage can give.
create macro _with_cuts(request_rows) as table
select
    _cut_requests.*, read_layer, cached_layer, top_layer, read_tokens, resent_tokens,
    context_tokens - read_tokens as sent_tokens,
    (cache_read_usd + if(sent_tokens = 0, input_usd + cache_write_usd, 0)) / nullif(read_tokens, 0) as read_price,
    (input_usd + cache_write_usd + if(read_tokens = 0, cache_read_usd, 0)) / nullif(sent_tokens, 0) as sent_price,
    resent_tokens * sent_price as rebuild_usd,
    -- What it paid on average for a token of its history.
    coalesce((cache_read_usd + coalesce(rebuild_usd, 0)) / nullif(read_tokens + resent_tokens, 0), sent_price) as history_price
from _cuts
join query_table(request_rows) as _cut_requests using (request_key);

-- One row per layer that some rows of _with_cuts() held, with what one of its tokens cost in all of them.
--
-- A request marks the last layer that it read, rebuilt and wrote. A mark counts for
-- every layer below it, so a layer's price is the sum of the marks from itself to
-- the last that ever lay above it. No item is joined to its requests.
create macro _layer_prices(cut_rows) as table
with _marks as (
    select thread_key, top_layer as layer, sent_price as write_price, 1 as requests, (cost_usd is not null)::integer as priced_requests
    from query_table(cut_rows)
    union all by name
    select thread_key, cached_layer as layer, -sent_price as write_price, sent_price as rebuild_price
    from query_table(cut_rows)
    where cached_layer > read_layer
    union all by name
    select
        thread_key, read_layer as layer, read_price as reread_price,
        if(cached_layer > read_layer, 0, -sent_price) as write_price,
        if(cached_layer > read_layer, -sent_price, 0) as rebuild_price
    from query_table(cut_rows)
),

_marked as (
    select thread_key, layer, sum(columns('_price$')), sum(columns('requests$'))::double from _marks group by thread_key, layer
),

_summed as (
    select thread_key, layer, first_request, first_request <= first_selected as is_first_seen, sum(columns('_price$|requests$')) over _upwards
    from _layers
    join (select thread_key, min(request_index) as first_selected from query_table(cut_rows) group by thread_key) using (thread_key)
    left join _marked using (thread_key, layer)
    window _upwards as (partition by thread_key order by layer rows between current row and layers_above following)
)

-- Marks that cancel leave an error of rounding, which must not show as a cost.
select
    thread_key, layer, first_request, is_first_seen, requests,
    if(priced_requests > 0, if(columns('_price$') > 1e-14, columns('_price$'), 0), null)
from _summed
where requests > 0;
