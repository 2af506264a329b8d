-- What should I change first?
--
-- Each row is one change, with what it alone would have saved in the period: by
-- default the 30 days up to the last selected request. Changes without a risk come
-- first. One that saves under 1%, or less than its own error, is left out. They
-- overlap, so do not add them up: the last row replays the settings together.
--
--   cache    The other cache lifetime, with the real gaps replayed.
--   unused   MCP servers, skills and tools that were loaded and never used.
--   rebuild  Context that was written again after a break or a change in it.
--   compact  Main conversations compact at the size that saves most.
--   model    An agent type, or main, on the newest model of the family below.
--   trim     An instruction file that is still over --keep-chars.
--   results  Results of one file or command, beyond 5,000 tokens each.
--   batch    One run of a subagent where a turn had several, as in triage.
--   fold     A subagent's work in its parent, as in triage.
--
-- docs/guide/advice.md gives the methods and their errors.
--
-- topic: advice
-- param keep_chars integer = 8000: the `size` to which an instruction file is trimmed
-- param compact_at integer: the context at which to compact, from 67,000 `tokens` (default: the best)
-- period: 30 days
-- show: change, saving_usd, saving_share, risk, setting, command
-- label saving_share: Of cost
-- label setting: How
-- label command: Why
-- empty: no change that cclake can price would have saved 1% of the cost
-- example: --project shop
-- example: --since 90d --keep-chars 4000
with levers as (
    select
        *,
        if(getvariable('project') is null, '~/.claude/settings.json', 'the project''s .claude/settings.local.json') as settings_file
    from advice(keep_chars := getvariable('keep_chars'), compact_at := getvariable('compact_at')::bigint)
    where if(getvariable('keep_chars') < 0 or getvariable('compact_at') < 0, error('a size cannot be negative'), true)
),

worded as (
    select
        *,
        case
            when lever = 'cache' then json_object(if(subject = 'subagents', 'subagentPromptCacheTtl', 'promptCacheTtl'), target)
            -- Claude Code compacts 33,000 tokens short of its window.
            when lever = 'compact' then json_object('autoCompactWindow', size + 33000)
            when lever = 'model' and subject = 'main' then json_object('model', target)
            when lever = 'model' and subject in ('general-purpose', 'workflow-subagent')
                then json_object('env', json_object('CLAUDE_CODE_SUBAGENT_MODEL', target))
            when lever = 'unused' and target = 'skills'
                then json_object('skillOverrides', map(members, ['user-invocable-only' for skill in members]))
            when lever = 'unused'
                then json_object('permissions', json_object('deny', if(target = 'mcp_definitions', ['mcp__' || subject], members)))
        end as settings_json,
        case
            when settings_json is not null then format('{} in {}', settings_json, settings_file)
            when lever = 'model' and subject in ('Explore', 'Plan') then format(
                'a file ~/.claude/agents/{0}.md, which replaces the built-in prompt, with this between two lines of ---: '
                || '{{name: {0}, description: {1}, model: {2}, omitClaudeMd: true, disallowedTools: [Edit, Write, NotebookEdit, Agent]}}',
                subject, if(subject = 'Plan', 'Plans a change', 'Searches the code'), target)
            when lever = 'model' then format('model: {} in the agent''s file', target)
            when lever = 'trim' then 'move what is seldom needed to a file that is read on demand'
            when lever = 'results' and subject = 'Read' and target is not null
                then format('in CLAUDE.md: Search {}, and read only the lines that you need.', target)
            when lever = 'results' then format('in CLAUDE.md: Narrow the output of {} to what you need.', coalesce(target, subject))
            when lever = 'batch' then format('in CLAUDE.md: Give all the tasks of a turn to one {} agent.', subject)
            when lever = 'fold' then format('in CLAUDE.md: Do not delegate to the {} agent.', subject)
            when subject = 'breaks' then '/clear when you come back, or /compact before you leave'
            when subject = 'model switches' then '/model before the first prompt, or /clear first'
            when subject = 'changes of tools' then 'connect MCP servers and change settings before the first prompt'
            when lever = 'rebuild' then 'keep Claude Code up to date; `cclake changes` names a release that breaks the cache'
        end as setting,
        case
            when lever = 'cache' then ['cache-ttl']
            when lever = 'unused' then ['overhead']
            when lever = 'rebuild' then ['cache-writes']
            when lever = 'compact' then ['context-growth']
            when lever = 'model' then ['what-if', '--agent-type', subject, '--to', target]
            when lever = 'trim' then ['instructions-cost', '--by', 'section']
            when lever = 'results' then ['profile', '--by', 'label', '--only-name', subject]
            when lever in ('batch', 'fold') then ['triage']
        end as evidence_words
    from levers
)

select
    lever, subject, change, saving_usd, priced_share(saving_usd, period_usd) as saving_share, setting,
    array_to_string([shell_word(word) for word in evidence_words], ' ') || coalesce(' ' || nullif(array_to_string(list_filter(
        getvariable('filter_flags')::varchar[], lambda flag: lever <> 'model' or not starts_with(flag, '--agent-type')
    ), ' '), ''), '') as evidence,
    getvariable('since')::date as first_day, last_day, period_usd, unpriced_requests,
    error_usd, risk, brief, settings_json, 'cclake ' || evidence as command
from worded
order by rank;
