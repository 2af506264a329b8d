-- What does each skill and plugin cost?
--
-- Calls are those of the Skill tool, by which the model loads a skill; typed
-- counts the times that you ran it as a slash command. Result tokens are
-- estimated from the size of what the calls returned.
--
-- Requests and cost are those that Claude Code attributes to the skill or plugin,
-- in subagents too. Older versions attribute none, which leaves the cost empty.
-- The share is of all the selected requests.
--
-- topic: everyday
-- param by choice(skill, plugin) = skill: a row for each skill, or for each plugin
-- show: skill, plugin, calls, typed, errors, requests, cost_usd, cost_share, note
-- drop: errors, plugin
-- total: calls, typed, errors, requests, cost_usd, cost_share
-- empty: no skill, or with --by plugin no plugin, was used in this period
-- example: --since 30d
-- example: --by plugin
with spending as (
    select skill, plugin, count(*) as requests, sum(unpriced_requests) as unpriced_requests, sum(cost_usd) as cost_usd
    from selected_usage()
    group by skill, plugin
),

called as (
    select ltrim(skill, '/') as skill, count(*) as calls, count(*) filter (is_error) as errors, sum(estimated_tokens(result_bytes)) as result_tokens
    from selected_tool_calls()
    where skill is not null
    group by 1
),

-- Most slash commands are no skill, so only the known names count.
commands as (
    select ltrim(slash_command, '/') as skill, count(*) as typed
    from turns
    semi join (select prompt_key as turn_key from selected_requests()) using (turn_key)
    where ltrim(slash_command, '/') in (select skill from spending union select skill from called)
    group by 1
),

uses as (
    -- A plugin's skill is named `plugin:skill`.
    select *, coalesce(max(plugin) over (partition by skill), nullif(regexp_extract(skill, '^(.+?):', 1), '')) as skill_plugin
    from (from spending union all by name from called union all by name from commands)
),

totals as (
    select
        if(getvariable('by') = 'plugin', null, skill) as skill,
        if(skill is null, plugin, skill_plugin) as plugin,
        coalesce(sum(columns('^(calls|typed|errors)$')), 0),
        sum(columns('^(result_tokens|requests|unpriced_requests|cost_usd)$'))
    from uses
    group by 1, 2
)

select
    * exclude (is_named),
    priced_share(cost_usd, sum(cost_usd) over (), sum(unpriced_requests) over ()) as cost_share,
    if(count(requests) filter (is_named) over () = 0, 'no cost attributed', null) as note
from (select *, if(getvariable('by') = 'plugin', plugin, skill) is not null as is_named from totals)
qualify is_named
order by cost_usd desc nulls last, calls desc, skill, plugin;
