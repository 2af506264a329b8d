-- One row per item that a selected request held or wrote, with what it cost in those
-- requests. An item is one piece of a thread's context, such as a tool result.
-- The dollars add up to those of selected_requests(). docs/guide/ledger.md gives the method.
-- If you will sum by source, name or label, `ledger(grain := 'cause')` is quicker: it has summed
-- most rows already, and has null for what tells them apart. `'thread'` keeps threads apart.
--
-- column source: What kind of text it is, such as `tool_result`, `thinking` or `instructions`.
-- column name: The tool, MCP server, skill, instruction file, hook event or type of reminder. Null for other sources.
-- column label: The file, program, host or agent type of a call, or the tool of an MCP server. Null if there is none.
-- column tokens: Its size, counted once in each thread.
-- column carried_tokens: Its size times the number of requests that held it.
-- column output_usd: US dollars for the model to write it. For a web search, the fee.
-- column write_usd: US dollars to send it when it had not been cached before.
-- column reread_usd: US dollars to read it from the cache.
-- column rebuild_usd: US dollars to send it again after it had been cached.
-- column cost_usd: The sum of the four. All are null if none of its requests has a price.
-- column first_request_index: The request_index of the first request that held it. Null if none did.
-- column item_key: Identifies the item within its thread. The members of a list of tools or skills share one.
-- column line_thread_key: The thread in whose transcript its line is: another one, if a fork inherited it.
-- column line_version_at: Tells that file from other versions of it.
-- column line_position: Byte offset of its line in that file. For a reply or thinking, of the response's first line.
create macro ledger(grain := 'item') as table
with _selected as materialized (
    select
        request_key, thread_key, request_index, kind, context_tokens, output_tokens, web_searches,
        input_usd, cache_write_usd, cache_read_usd, output_usd, cost_usd, output_price
    from selected_requests()
),

_cut as materialized (
    select thread_key, request_index, read_layer, cached_layer, top_layer, read_price, sent_price, cost_usd, output_price
    from _with_cuts('_selected')
),

_charges as (
    select
        cause_key, _entries.thread_key, item_key, line_thread_key, line_version, line_position, first_request,
        -- An item that moved is counted where the selected requests first see it.
        case when requests is null then output_tokens when is_first_seen or not is_moved then tokens else 0 end as size,
        tokens * requests as carried_tokens,
        output_tokens * output_price as output_usd,
        tokens * write_price as write_usd,
        tokens * reread_price as reread_usd,
        tokens * rebuild_price as rebuild_usd
    from _entries
    semi join (select distinct thread_key from _cut) using (thread_key)
    left join _layer_prices('_cut') using (thread_key, layer)
    left join (select thread_key, request_index as written_by, output_price, true as is_written from _cut) using (thread_key, written_by)
    where requests is not null or is_written
),

_totals as (
    select
        cause_key,
        if(grain = 'cause', null, thread_key) as thread_key,
        if(grain = 'item', item_key, null) as item_key,
        if(grain = 'item', line_thread_key, null) as line_thread_key,
        if(grain = 'item', line_version, null) as line_version,
        if(grain = 'item', line_position, null) as line_position,
        min(if(grain = 'item', first_request, null)) as first_request_index,
        sum(size::double) as tokens, sum(columns('^carried_tokens$|_usd$'))
    from _charges
    group by 1, 2, 3, 4, 5, 6
),

_all as (
    select
        source, name, label, thread_key, item_key, line_thread_key, line_version, line_position, first_request_index,
        share * columns('tokens$|_usd$')
    from _totals join _causes using (cause_key)
    union all by name
    -- A call beside the conversation is one item. So is the input of a request that logs no context.
    select
        if(kind = 'message', 'unexplained', 'side_call') as source, nullif(kind, 'message') as name,
        if(grain = 'cause', null, thread_key) as thread_key, if(grain = 'item', request_key, null) as item_key,
        context_tokens as tokens, context_tokens as carried_tokens,
        if(kind = 'message', 0, output_usd) as output_usd, input_usd + cache_write_usd as write_usd, cache_read_usd as reread_usd
    from _selected
    where kind <> 'message' or context_tokens = 0 and input_usd + cache_write_usd + cache_read_usd > 0
    union all by name
    select
        'side_call' as source, 'web_search' as name,
        if(grain = 'cause', null, thread_key) as thread_key, if(grain = 'item', request_key, null) as item_key,
        0 as tokens, if(cost_usd is null, null, _search_usd(web_searches)) as output_usd
    from _selected
    where web_searches > 0
),

-- An item with any price has all four.
_filled as (
    select * exclude (output_usd, write_usd, reread_usd, rebuild_usd), if(coalesce(output_usd, write_usd) is null, null, coalesce(columns('_usd$'), 0))
    from _all
)

select
    session_id, agent_id, agent_type, project, source, name, label, tokens, coalesce(carried_tokens, 0) as carried_tokens,
    columns('_usd$'), output_usd + write_usd + reread_usd + rebuild_usd as cost_usd,
    first_request_index, thread_key, item_key, line_thread_key, make_timestamptz(line_version) as line_version_at, line_position
from _filled
left join _threads using (thread_key);

-- Whether an item passes the variables `only_source`, `only_name` and `only_label`, which `profile` sets.
create macro is_selected_cause(source, name, label) as
(getvariable('only_source') is null or source = getvariable('only_source'))
and (getvariable('only_name') is null or name = getvariable('only_name'))
and (getvariable('only_label') is null or label = getvariable('only_label'));
