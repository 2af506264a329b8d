-- Whether a saving is worth telling: a hundredth of the period's cost, and more than its own error.
create macro _is_worthwhile(saving_usd, error_usd, period_usd) as saving_usd >= 0.01 * period_usd and saving_usd > error_usd;

-- One row per type of subagent among selected_delegations(), with the signs of waste in it.
create macro _subagent_signs(delegated) as table
with _runs as (
    select
        *,
        is_background
            or coalesce(max(ended_at) over (siblings rows between unbounded preceding and 1 preceding) > started_at, false)
            or coalesce(lead(started_at) over siblings < ended_at, false) as is_parallel
    from query_table(delegated)
    left join subagent_tool_use() using (thread_key)
    left join inlined_subagents() using (thread_key)
    window siblings as (partition by session_key, parent_agent_id order by started_at, agent_id)
),

_types as (
    select
        agent_type,
        mode(model order by model) as model,
        count(*) as runs,
        sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        median(round_trips) as round_trips_median,
        priced_share(sum(startup_usd), sum(cost_usd)) as startup_cost_share,
        sum(files_reread) / nullif(sum(files_read), 0) as reread_share,
        avg((model = parent_model)::integer) as same_model_share,
        avg(is_parallel::integer) as parallel_share,
        avg((files_written > 0)::integer) as writing_share,
        avg(is_repeat::integer) as repeat_share,
        sum(cost_usd + wait_usd - inline_usd) filter (unpriced_requests = 0) as fold_saving_usd,
        sum(inline_usd) filter (unpriced_requests = 0) as inline_usd,
        sum(lean_usd) filter (unpriced_requests = 0) as lean_usd,
        sum(startup_input_usd * is_repeat::integer) as batch_saving_usd
    from _runs
    group by agent_type
)

select
    *,
    list_filter([
        if(runs < 5, 'rarely used', null),
        if(startup_cost_share >= 1 / 3, 'start-up heavy', null),
        if(reread_share >= 0.5, 'rereads files', null),
        if(same_model_share > 0.5, 'parent''s model', null)
    ], lambda sign: sign is not null) as for_folding,
    list_filter([
        if(parallel_share >= 0.5, 'runs in parallel', null),
        if(writing_share = 0, 'never writes', null)
    ], lambda sign: sign is not null) as against_folding
from _types;

-- One row per type of subagent among selected_delegations(), with what to change about it.
-- The query triage has the same figures, and its help explains them.
--
-- column model: The model of most of its runs.
-- column runs: Number of its runs.
-- column round_trips_median: Median number of requests in a run.
-- column startup_cost_share: First requests' share of its cost.
-- column reread_share: Share of the files that it read which its parent had read.
-- column same_model_share: Share of runs on their parent's model.
-- column parallel_share: Share of runs beside another, or in the background.
-- column writing_share: Share of runs that wrote a file.
-- column repeat_share: Share of runs that repeat the type within a turn.
-- column fold_saving_usd: US dollars saved by doing the work in the parent. Null if no parent is archived.
-- column inline_usd: US dollars that the work would have cost there.
-- column lean_usd: How much too high that may be.
-- column batch_saving_usd: US dollars of the repeats' start-up input.
-- column for_folding: The signs for doing the work in the parent.
-- column against_folding: The signs against.
-- column cheaper_model: The model to try. Null if there is none, or no setting can move the type.
-- column cheaper_saving_usd: US dollars that it would save.
-- column levers: The changes that are worth making, best first. Folding excludes the others.
create macro subagent_advice() as table
with _delegated as materialized (from repeated_delegations()),

-- Teammates and these built-in types have no file and no variable.
_movable as (
    from requests
    semi join (
        from _delegated
        where agent_type not in ('unknown', 'teammate', 'statusline-setup', 'claude-code-guide')
            and (agent_name is null or session_key not in (select session_key from _sessions where team_name is not null))
    ) using (thread_key)
),

_options as (
    select
        _signs.*, target as cheaper_model, _cheaper.saving_usd as cheaper_saving_usd,
        list_filter([
            {
                lever: 'batch', target: null, risk: 'none', error_usd: batch_saving_usd / 3,
                saving_usd: if(startup_cost_share >= 1 / 3 and repeat_share >= 1 / 3, batch_saving_usd, null)
            },
            {lever: 'model', target: target, risk: risk, error_usd: error_usd, saving_usd: _cheaper.saving_usd},
            {
                lever: 'fold', target: null, risk: 'quality', error_usd: 0.05 * inline_usd,
                saving_usd: if(len(for_folding) >= 2 and len(against_folding) = 0, fold_saving_usd, null)
            }
        ], lambda option: _is_worthwhile(option.saving_usd, option.error_usd, period_usd)) as _worthwhile,
        list_max([option.saving_usd for option in _worthwhile]) as _most_usd,
        list_bool_or([option.lever = 'fold' and option.saving_usd = _most_usd for option in _worthwhile]) as _folds
    from _subagent_signs('_delegated') as _signs
    left join _model_lever('_movable') as _cheaper on subject = agent_type
    cross join (select sum(cost_usd) as period_usd from selected_requests())
)

select * exclude (_worthwhile, _most_usd, _folds), list_filter(_worthwhile, lambda option: (option.lever = 'fold') = _folds) as levers
from _options;
