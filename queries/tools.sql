-- Which tools are called most, fail most and fill the context?
--
-- The calls' cost is that of the requests that made them, each shared evenly among
-- its calls. The results' cost (carrying_usd) comes afterwards, as in `profile`: they
-- are written to the cache, read again by each later request until a compaction, and
-- written again whenever the cache is lost. It is a part of the selected requests'
-- cost, so the two do not add up. A tool with dear results needs shorter output.
--
-- Definitions is what it cost to describe the tool to the model, where the client
-- records that. What a subagent spends is not in its Agent call: see agent-costs.
--
-- topic: context
-- param by choice(tool, mcp-server) = tool: a row for each tool, or for each MCP server
-- show: tool_name, mcp_server, calls, errors, error_share, result_tokens, carrying_usd, definitions_usd, cost_usd
-- drop: error_share, definitions_usd
-- total: calls, errors, result_tokens, carrying_usd, definitions_usd, cost_usd
-- label tool_name: Tool
-- label carrying_usd: Results cost
-- label cost_usd: Calls cost
-- label mcp_server: MCP server
-- empty: no tool calls in this period, or with --by mcp-server none to an MCP server
-- example: --since 30d
-- example: --by mcp-server
with calls as (
    select
        if(getvariable('by') = 'mcp-server', mcp_server, tool_name) as name,
        is_error, duration_seconds, result_tokens,
        cost_usd / count(*) over (partition by request_key) as cost_usd
    from measured_tool_calls()
    join (select request_key, cost_usd from selected_requests()) using (request_key)
),

called as (
    select
        name,
        count(*) as calls,
        count(*) filter (is_error) as errors,
        sum(result_tokens) as result_tokens,
        median(result_tokens) as result_tokens_median,
        max(result_tokens) as result_tokens_max,
        median(duration_seconds) as seconds_median,
        count(*) - count(cost_usd) as unpriced_calls,
        sum(cost_usd) as cost_usd
    from calls
    group by name
),

items as (
    select source, cost_usd, if(source = 'mcp_definitions', concat('mcp__', name, '__', label), name) as tool
    from ledger(grain := 'cause')
    where source in ('tool_result', 'tool_definitions', 'mcp_definitions')
),

carried as (
    select
        if(getvariable('by') = 'mcp-server', nullif(regexp_extract(tool, '^mcp__(.*?)__', 1), ''), tool) as name,
        count(*) filter (source = 'tool_result') as results,
        sum(cost_usd) filter (source = 'tool_result') as carrying_usd,
        sum(cost_usd) filter (source <> 'tool_result') as definitions_usd
    from items
    group by 1
)

select
    if(getvariable('by') = 'mcp-server', null, name) as tool_name,
    if(getvariable('by') = 'mcp-server', name, null) as mcp_server,
    coalesce(calls, 0) as calls,
    coalesce(errors, 0) as errors,
    errors / calls as error_share,
    result_tokens, result_tokens_median, result_tokens_max, seconds_median,
    if(results > 0, carrying_usd, 0) as carrying_usd,
    coalesce(unpriced_calls, 0) as unpriced_calls,
    cost_usd, definitions_usd
from called
full join carried using (name)
-- An MCP server has a row even if it was never called.
where name is not null and (called.calls > 0 or results > 0 or getvariable('by') = 'mcp-server')
order by cost_usd desc nulls last, called.calls desc nulls last, name;
