-- What does each skill and plugin cost?
--
-- Calls are those of the Skill tool, by which the model loads a skill; typed
-- counts the times that you ran it as a slash command. Result tokens are those
-- of what the calls returned.
--
-- Requests and cost are those that Claude Code attributes to the skill or plugin,
-- in subagents too. Older versions attribute none, which leaves the cost empty.
-- Rebuilding a lost cache is the conversation's cost and not the skill's, so it
-- stands apart. The share is of all the selected requests. Text is what the skill's
-- body and its line in the list of skills cost in any request, as in `profile`.
--
-- topic: context
-- param by choice(skill, plugin) = skill: a row for each skill, or for each plugin
-- show: skill, plugin, calls, typed, errors, requests, text_usd, rebuild_usd, cost_usd, cost_share, note
-- drop: errors, rebuild_usd, plugin
-- total: calls, typed, errors, requests, text_usd, rebuild_usd, cost_usd, cost_share
-- empty: no skill, or with --by plugin no plugin, was used in this period
-- example: --since 30d
-- example: --by plugin
with spending as (
    select
        skill, plugin, count(*) as requests, sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd - coalesce(rebuild_usd, 0)) as cost_usd, coalesce(sum(rebuild_usd), 0) as rebuild_usd
    from selected_usage()
    left join (select request_key, rebuild_usd from selected_rebuilds()) using (request_key)
    group by skill, plugin
),

called as (
    select ltrim(skill, '/') as skill, count(*) as calls, count(*) filter (is_error) as errors, sum(result_tokens) as result_tokens
    from measured_tool_calls()
    where skill is not null
    group by 1
),

texts as (
    select name as skill, sum(cost_usd) as text_usd
    from ledger(grain := 'cause')
    where source = 'skills' and name is not null
    group by name
    having bool_or(label = 'body') or name in (select skill from spending union select skill from called)
),

-- Most slash commands are no skill, so only the known names count.
commands as (
    select ltrim(slash_command, '/') as skill, count(*) as typed
    from turns
    semi join (select prompt_key as turn_key from selected_requests()) using (turn_key)
    where ltrim(slash_command, '/') in (select skill from spending union select skill from called union select skill from texts)
    group by 1
),

uses as (
    -- A plugin's skill is named `plugin:skill`.
    select *, coalesce(max(plugin) over (partition by skill), nullif(regexp_extract(skill, '^(.+?):', 1), '')) as skill_plugin
    from (from spending union all by name from called union all by name from commands union all by name from texts)
),

totals as (
    select
        if(getvariable('by') = 'plugin', null, skill) as skill,
        if(skill is null, plugin, skill_plugin) as plugin,
        coalesce(sum(columns('^(calls|typed|errors)$')), 0),
        sum(columns('^(result_tokens|requests|unpriced_requests|cost_usd|rebuild_usd|text_usd)$'))
    from uses
    group by 1, 2
)

select
    * exclude (is_named, rebuild_usd, text_usd),
    priced_share(cost_usd, sum(cost_usd + rebuild_usd) over (), sum(unpriced_requests) over ()) as cost_share,
    if(count(requests) filter (is_named) over () = 0, 'no cost attributed', null) as note,
    rebuild_usd, text_usd
from (select *, if(getvariable('by') = 'plugin', plugin, skill) is not null as is_named from totals)
qualify is_named
order by cost_usd desc nulls last, calls desc, skill, plugin;
