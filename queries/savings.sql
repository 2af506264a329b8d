-- What should I change first?
--
-- Each row is one change, with an estimate of what it would have saved in the period:
-- by default the 30 days up to the archive's last request. The changes overlap, so
-- do not add them up. None weighs the quality of the work.
--
--   trim     An instruction file is still over --keep-chars. Saves its excess in
--            every request that carried it.
--   model    All of a type's tokens on the newest model of the family below
--            its usual one.
--   batch    Start-up is a third of a type's cost, and a third of its runs repeat
--            the type within a turn. Saves the start-up input of the repeats.
--   cache    The other cache lifetime, with the real gaps replayed.
--   compact  Main conversations compact at --compact-at, and pay for doing so.
--
-- With requests that have no price, a saving is that of the others. The share is then
-- left out, and so are the batch and cache changes that those requests are part of.
--
-- topic: advice
-- param keep_chars integer = 8000: the `size` to which an instruction file is trimmed
-- param compact_at integer = 150000: the context, in `tokens`, at which to compact
-- param limit integer = 10: the `number` of changes to list
-- show: change, saving_usd, saving_share, setting, evidence
-- drop: saving_share
-- label saving_share: Of cost
-- label evidence: See cclake query
-- narrows: always
-- empty: none of the changes that cclake can price would have saved a cent in this period
-- example: --project shop
-- example: --since 90d --keep-chars 4000
with period as (
    select
        case
            when getvariable('since') is null and getvariable('session') is null
                then least(max(requested_at)::date, getvariable('until')::date) - 29
            else getvariable('since')::date
        end as first_day,
        coalesce(start_of_day(first_day), '-infinity') as from_at
    from requests
    having if(getvariable('keep_chars') < 0 or getvariable('compact_at') < 0, error('a size cannot be negative'), true)
),

recent as materialized (
    select
        thread_key, agent_id, agent_type, kind, model, speed, service_tier, inference_geo, requested_at, compactions_before,
        context_tokens, web_searches, columns('^(input|cache_write.*|cache_read|output)_(tokens|usd|price)$'),
        cost_usd, cost_5m_usd, cost_1h_usd
    from replayed_cache()
    where requested_at >= (select from_at from period)
),

file_versions as (
    select path, chars, sum(cost_usd) as cost_usd, arg_max(chars, max(requested_at)) over (partition by path) as last_chars
    from carried_instructions()
    where requested_at >= (select from_at from period)
    group by path, chars
),

-- What has been cut from a file already is no advice.
trims as (
    select
        'trim' as lever, path as subject,
        format('Trim {} from {:,} to {:,} characters', path, last_chars, getvariable('keep_chars')) as change,
        sum(cost_usd * greatest(least(chars, last_chars) - getvariable('keep_chars'), 0) / greatest(chars, 1)) as saving_usd,
        'that file' as setting,
        'instructions-cost --by section' as evidence
    from file_versions
    group by path, last_chars
),

-- A fork has its parent's model, and the client chooses a Warmup's.
movable_runs as (
    select thread_key, agent_type, model
    from threads semi join recent using (thread_key)
    where agent_type not in ('main', 'unknown') and not is_fork and not is_warmup
),

movable as (
    from recent join advised_models('movable_runs') using (thread_key) where kind <> 'advisor'
),

models as (
    select
        'model' as lever, agent_type as subject,
        format('Run {} on {}', agent_type, cheaper_model) as change,
        sum(cost_usd - what_if_usd) as saving_usd,
        if(agent_type in ('general-purpose', 'Explore', 'Plan', 'workflow-subagent'), 'CLAUDE_CODE_SUBAGENT_MODEL', 'model: in the agent''s file') as setting,
        format('what-if --agent-type {} --to {}', shell_word(agent_type), cheaper_model) as evidence
    from repriced('movable', cheaper_model, null)
    group by agent_type, cheaper_model
),

batches as (
    select
        'batch' as lever, agent_type as subject,
        format('Give one {} run all its tasks of a turn', agent_type) as change,
        sum(startup_input_usd) filter (is_repeat) as saving_usd,
        'its prompt or skill' as setting,
        'triage' as evidence
    from repeated_delegations()
    where first_requested_at >= (select from_at from period)
    group by agent_type
    having sum(startup_usd) >= sum(cost_usd) / 3 and avg(is_repeat::integer) >= 1 / 3 and sum(unpriced_requests) = 0
),

lifetimes as (
    select
        'cache' as lever, if(agent_id is null, 'main conversations', 'subagents') as subject,
        if(sum(cost_1h_usd) < sum(cost_5m_usd), '1h', '5m') as ttl,
        format('Cache {} for {}', subject, if(ttl = '1h', 'an hour', 'five minutes')) as change,
        sum(cost_usd) - least(sum(cost_1h_usd), sum(cost_5m_usd)) as saving_usd,
        if(subject = 'subagents', 'subagentPromptCacheTtl: ', 'promptCacheTtl: ') || ttl as setting,
        'cache-ttl' as evidence
    from recent
    group by subject
    having count(cost_usd) = count(*)
),

in_main as (
    from recent where agent_id is null
),

compactions as (
    select
        'compact' as lever, 'main conversations' as subject,
        format('Compact at {:,} tokens', getvariable('compact_at')) as change,
        sum(saving_usd) as saving_usd,
        'autoCompactWindow' as setting,
        'context-growth' as evidence
    from compacted_sooner('in_main', getvariable('compact_at'))
),

levers as (
    from trims
    union all by name from models
    union all by name from batches
    union all by name from lifetimes
    union all by name from compactions
),

whole as (
    select sum(cost_usd) as period_usd, count(*) - count(cost_usd) as unpriced_requests, max(requested_at)::date as last_day
    from recent
)

select
    lever, subject, change, saving_usd,
    priced_share(saving_usd, period_usd, unpriced_requests) as saving_share,
    setting,
    concat_ws(
        ' ', evidence, '--since ' || first_day, '--until ' || getvariable('until')::date,
        '--project ' || shell_word(getvariable('project')::varchar),
        '--session ' || shell_word(array_to_string(session_prefixes(), ',')),
        '--model ' || shell_word(getvariable('model')::varchar),
        if(lever = 'model', null, '--agent-type ' || shell_word(getvariable('agent_type')::varchar)),
        '--machine ' || shell_word(getvariable('machine')::varchar),
        if(getvariable('with_subagents'), '--with-subagents', null),
        if(getvariable('whole_sessions'), '--whole-sessions', null)
    ) as evidence,
    first_day, last_day, period_usd, unpriced_requests
from levers, whole, period
where saving_usd >= 0.005
qualify row_number() over (order by saving_usd desc, lever, change) <= getvariable('limit')
order by saving_usd desc, lever, change;
