-- Which tools are called most, fail most and fill the context?
--
-- Cost is that of the requests that made the calls, each shared evenly among its
-- calls. Carrying is an estimate of what the results cost afterwards: the next
-- request writes a result to the cache, and each later one reads it again until
-- the thread ends or is compacted. It is a part of those later requests' cost, so
-- the two do not add up. A tool with much carrying needs shorter output.
--
-- Result tokens are estimated from the size of the text, and images count for
-- nothing. What a subagent spends is not in its Agent call: see agent-costs.
--
-- topic: everyday
-- param by choice(tool, mcp-server) = tool: a row for each tool, or for each MCP server
-- show: tool_name, mcp_server, calls, errors, error_share, result_tokens, carrying_usd, cost_usd
-- drop: error_share
-- total: calls, errors, result_tokens, carrying_usd, cost_usd
-- label tool_name: Tool
-- label mcp_server: MCP server
-- empty: no tool calls in this period, or with --by mcp-server none to an MCP server
-- example: --since 30d
-- example: --by mcp-server
with carriers as (
    select
        request_key,
        -- The window runs backwards, so what precedes a request comes after it.
        case when count(*) over later = 0 then 0 when count(*) over later = count(cost_usd) over later then
            lag(if(cache_write_1h_tokens > 0, cache_write_1h_price, if(cache_write_tokens > 0, cache_write_5m_price, input_price))) over later
            + sum(cache_read_price) over later - lag(cache_read_price) over later
        end as carrying_price
    from requests semi join matching_threads() using (thread_key)
    where kind = 'message'
    window later as (partition by thread_key, compactions_before order by request_index desc rows between unbounded preceding and 1 preceding)
),

calls as (
    select
        tool_name, tool_calls.mcp_server, is_error, duration_seconds,
        estimated_tokens(result_bytes) as tokens,
        coalesce(tokens, 0) * carrying_price as carrying_usd,
        cost_usd / count(*) over (partition by request_key) as cost_usd
    from tool_calls
    join selected_requests() using (request_key)
    join carriers using (request_key)
)

select
    if(getvariable('by') = 'mcp-server', null, tool_name) as tool_name,
    if(getvariable('by') = 'mcp-server', mcp_server, null) as mcp_server,
    count(*) as calls,
    count(*) filter (is_error) as errors,
    errors / count(*) as error_share,
    sum(tokens) as result_tokens,
    median(tokens) as result_tokens_median,
    max(tokens) as result_tokens_max,
    median(duration_seconds) as seconds_median,
    if(count(carrying_usd) = count(*), sum(carrying_usd), null) as carrying_usd,
    count(*) - count(cost_usd) as unpriced_calls,
    sum(cost_usd) as cost_usd
from calls
where getvariable('by') = 'tool' or calls.mcp_server is not null
group by 1, 2
order by sum(cost_usd) desc nulls last, count(*) desc, 1, 2;
