-- The rows of subagent_advice() for some rows of `requests`, given by name, and one for main conversations that has
-- only their model. Work in the parent is slow to estimate, so unless `is_whole` that is done only where the signs are for it.
create macro _agent_advice(request_rows, is_whole) as table
with _starts as materialized (from _starting_requests()),

_delegated as materialized (from _delegated_runs('_starts', request_rows)),

-- A run counts whole, whatever is selected of it.
_run_requests as materialized (from requests semi join _delegated using (thread_key)),

_runs as materialized (
    from _delegated
    join (
        select thread_key, count(request_index) as round_trips, count(*) - count(cost_usd) as unpriced_requests, sum(cost_usd) as cost_usd
        from _run_requests
        group by thread_key
    ) using (thread_key)
),

_signs as materialized (
    select *, len(for_folding) >= 2 and len(against_folding) = 0 as may_fold from _subagent_signs('_runs')
),

_weighed as (
    from _starts semi join (from _runs join _signs using (agent_type) where may_fold or is_whole) using (session_key)
),

_folded as (
    select agent_type, sum(cost_usd + wait_usd - inline_usd) as fold_saving_usd, sum(inline_usd) as inline_usd, sum(lean_usd) as lean_usd
    from _runs join _inlined('_weighed') using (thread_key)
    where unpriced_requests = 0
    group by agent_type
),

-- Teammates and these built-in types have no file and no variable.
_movable as (
    from query_table(request_rows) where agent_id is null
    union all by name
    from _run_requests
    anti join (from _runs semi join (from _sessions where team_name is not null) using (session_key) where agent_name is not null) using (thread_key)
    where agent_type not in ('unknown', 'teammate', 'statusline-setup', 'claude-code-guide')
),

_options as (
    select
        * exclude (lever, target, saving_usd, error_usd, risk, may_fold, period_usd), target as cheaper_model, saving_usd as cheaper_saving_usd,
        list_filter([
            {
                lever: 'batch', target: null, risk: 'none', error_usd: batch_saving_usd / 3,
                saving_usd: if(startup_cost_share >= 1 / 3 and repeat_share >= 1 / 3, batch_saving_usd, null)
            },
            {lever: 'model', target: target, risk: risk, error_usd: error_usd, saving_usd: saving_usd},
            {lever: 'fold', target: null, risk: 'quality', error_usd: 0.05 * inline_usd, saving_usd: if(may_fold, fold_saving_usd, null)}
        ], lambda option: _is_worthwhile(option.saving_usd, option.error_usd, period_usd)) as levers
    from _signs
    left join _folded using (agent_type)
    full join (select * rename (subject as agent_type) from _model_lever('_movable')) using (agent_type)
    cross join (select sum(cost_usd) as period_usd from query_table(request_rows))
)

select * exclude (_folds) replace (list_filter(levers, lambda option: (option.lever = 'fold') = _folds) as levers)
from (select *, levers[-1].lever = 'fold' and levers[-1].saving_usd = list_max([option.saving_usd for option in levers]) as _folds from _options);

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
with _selected as materialized (from selected_requests())

select
    agent_type, model, runs, unpriced_requests, cost_usd, round_trips_median, columns('_share$'), fold_saving_usd, inline_usd, lean_usd,
    batch_saving_usd, for_folding, against_folding, cheaper_model, cheaper_saving_usd, levers
from _agent_advice('_selected', true)
where runs > 0;
