-- The rows of ledger() that the levers below read, for some requests given by name. The model wrote
-- none of them, so their layers' prices are all their cost, and the rest of the ledger is spared.
create macro _advised_items(request_rows) as table
with _cut as materialized (
    select thread_key, request_index, read_layer, cached_layer, top_layer, read_price, sent_price, cost_usd from _with_cuts(request_rows)
),

_wanted as (from _causes where source in ('instructions', 'mcp_definitions', 'tool_definitions', 'skills', 'tool_result')),

_totals as (
    select
        cause_key, session_key, thread_key, item_key,
        sum(if(is_first_seen or not is_moved, tokens, 0)::double) as tokens, sum(tokens * requests) as carried_tokens,
        sum(tokens * (write_price + reread_price + rebuild_price)) as cost_usd
    from _entries
    semi join (select distinct thread_key from _cut) using (thread_key)
    semi join _wanted using (cause_key)
    join _layer_prices('_cut') using (thread_key, layer)
    group by all
)

select source, name, label, session_key, thread_key, share * columns('tokens$|_usd$')
from _totals join _wanted using (cause_key);

-- In these levers `items` names rows of _advised_items(). Those that a setting removes
-- from every request also give `removed`: for each thread, the tokens times the requests that held them.
--
-- Instruction files that are still over `keep_chars`. What has been cut from one already is no advice.
create macro _trim_lever(items, keep_chars) as table
with _sizes as (
    select thread_key, main_path as name, max(chars) as chars, max(loaded_at) as loaded_at from instruction_files group by all
),

_carried as (
    select
        *, arg_max(chars, (loaded_at, chars)) over (partition by name) as last_chars,
        greatest(least(chars, last_chars) - keep_chars, 0) / greatest(chars, 1) as excess_share
    from query_table(items) join _sizes using (thread_key, name)
    where source = 'instructions'
)

select
    'trim' as lever, name as subject, last_chars as size, format('{:,}', keep_chars) as target,
    sum(cost_usd * excess_share) as saving_usd, 0.1 * saving_usd as error_usd, 'quality' as risk,
    list({thread_key: thread_key, tokens: carried_tokens * excess_share}) as removed
from _carried
group by name, last_chars;

-- What five sessions or more loaded, and nothing that the setting would reach has used since the period
-- began. Each MCP server is a change, and so are the skills together, and the larger optional tools.
-- A plugin's skills, which have a colon, go only with the plugin.
create macro _unused_lever(items) as table
with _loaded as (
    from query_table(items)
    where name is not null and (source = 'mcp_definitions' or source = 'skills' and label is null and not contains(name, ':')
        or source = 'tool_definitions' and tokens >= 500
            and not regexp_full_match(name, 'Agent|Task.*|Bash|PowerShell|Read|Edit|Write|Grep|Glob|Skill|ToolSearch|.*PlanMode|AskUserQuestion'))
),

_used as (
    select unnest([tool_name, mcp_server, ltrim(skill, '/')]) as name, project, called_at as used_at from tool_calls
    union all
    select cause, project, recorded_at from context_parts where part = 'prompt' and cause is not null
),

_unused as (
    select source, name
    from _loaded
    anti join (from _used where _is_selected_project(project) and used_at >= coalesce(start_of_day(getvariable('since')), '-infinity')) using (name)
    group by source, name
    having count(distinct session_key) >= 5
)

select
    'unused' as lever, case source when 'skills' then 'skills' when 'tool_definitions' then 'tools' else name end as subject,
    source as target, list(distinct name order by name) as members,
    sum(cost_usd) as saving_usd, 0.1 * saving_usd as error_usd, 'none' as risk,
    list({thread_key: thread_key, tokens: carried_tokens}) as removed
from _loaded semi join _unused using (source, name)
group by subject, source;

-- The results of one file, program or tool, beyond 5,000 tokens each. A subagent's report is no
-- waste. The model may need a second look at what it left out, so half is the error.
create macro _results_lever(items) as table
select
    'results' as lever, name as subject, label as target, count(*) as size,
    sum(cost_usd * (1 - 5000 / tokens)) as saving_usd, saving_usd / 2 as error_usd, 'quality' as risk
from query_table(items)
where source = 'tool_result' and tokens > 5000 and name not in ('Agent', 'Task', 'Workflow', 'Skill', 'ToolSearch')
group by name, label;
