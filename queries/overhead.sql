-- What rides in every request, and is it used?
--
-- Each MCP server, built-in tool, skill and hook, with what it cost to have it loaded:
-- its definitions, its line in a list, or what a hook added. That is apart from
-- the cost of calling it. What was loaded and never used comes first.
--
-- Tokens are its mean size in a conversation that had it; a deferred tool is only
-- its name. A skill's calls include the times that you typed it, and those of a hook
-- are the times that it added text. Claude Code records its tools from 2.1.258 on.
--
-- topic: context
-- show: source, name, tokens, calls, last_used_at, cost_usd, note
-- drop: last_used_at
-- total: cost_usd
-- label last_used_at: Last used
-- narrows: always
-- empty: no request in this period records the tools, skills or hooks that it carried
-- example: --since 30d
with loaded as (
    select source, name, sum(tokens) / count(distinct thread_key) as tokens, count(distinct thread_key) as threads, sum(cost_usd) as cost_usd
    from ledger(grain := 'thread')
    where source in ('mcp_definitions', 'tool_definitions', 'hook') or source = 'skills' and label is null
    group by source, name
),

calls as (
    select tool_name, mcp_server, ltrim(skill, '/') as skill, called_at from selected_tool_calls()
),

uses as (
    select if(mcp_server is null, 'tool_definitions', 'mcp_definitions') as source, coalesce(mcp_server, tool_name) as name, called_at as used_at
    from calls
    union all
    select 'skills', skill, called_at from calls where skill is not null
    union all
    select if(part = 'prompt', 'skills', 'hook'), cause, recorded_at
    from context_parts
    semi join matching_threads() using (thread_key)
    where cause is not null and is_in_period(recorded_at)
)

select
    source, name, round(tokens)::bigint as tokens, coalesce(calls, 0) as calls, last_used_at, threads, cost_usd,
    if(calls is null and name is not null and source <> 'hook', 'loaded, never used', null) as note
from loaded
left join (select source, name, count(*) as calls, max(used_at) as last_used_at from uses group by all) using (source, name)
order by note nulls last, cost_usd desc nulls last, tokens desc, source, name;
