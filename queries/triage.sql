-- Which types of subagent are worth keeping as they are?
--
-- The verdict is the first of these that fits, and the saving is an estimate.
--
--   fold           Two of four signs hold: under five runs, start-up is a third of
--                  the cost, the parent had read half the files it reads, most
--                  runs use the parent's model. Under half run in parallel, some
--                  write files, and the work would have cost less in the parent.
--   batch          Start-up is a third of the cost, and a third of the runs repeat
--                  the type within one turn. Saves those runs' start-up input.
--   cheaper model  Most runs use the parent's model, and all runs would cost a
--                  quarter less on the newest model of the family below the
--                  type's usual one.
--   keep           Otherwise.
--
-- Cost cannot judge the worth of an independent reviewer, nor whether a cheaper
-- model does the job. A type that never writes is therefore never folded. Forks
-- and Warmup agents are left out. --wide shows every sign with its figure, and
-- `delegations` the single runs.
--
-- topic: subagents
-- show: agent_type, runs, cost_usd, verdict, saving_usd, reason
-- total: runs, cost_usd, saving_usd
-- narrows: always
-- empty: no subagent runs in this period
-- example: --since 30d
with delegated as (
    from repeated_delegations()
    left join subagent_tool_use() using (thread_key)
    left join inlined_subagents() using (thread_key)
),

their_requests as (
    from requests semi join delegated using (thread_key) left join advised_models('delegated') using (thread_key)
),

-- An advisor has a model of its own.
alternatives as (
    select thread_key, if(count(what_if_usd) = count(*), sum(what_if_usd), null) as cheaper_usd
    from repriced('their_requests', if(kind = 'advisor', null, cheaper_model), null)
    group by thread_key
),

runs as (
    select
        *,
        is_background
            or coalesce(max(ended_at) over (siblings rows between unbounded preceding and 1 preceding) > started_at, false)
            or coalesce(lead(started_at) over siblings < ended_at, false) as is_parallel
    from delegated
    join alternatives using (thread_key)
    window siblings as (partition by session_key, parent_agent_id order by started_at, agent_id)
),

types as (
    select
        agent_type,
        mode(model order by model) as model,
        count(*) as runs,
        sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        median(round_trips) as round_trips_median,
        priced_share(sum(startup_usd), sum(cost_usd), sum(unpriced_requests)) as startup_cost_share,
        sum(files_reread) / nullif(sum(files_read), 0) as reread_share,
        avg((model = parent_model)::integer) as same_model_share,
        avg(is_parallel::integer) as parallel_share,
        avg((files_written > 0)::integer) as writing_share,
        avg(is_repeat::integer) as repeat_share,
        sum(cost_usd + wait_usd - inline_usd) filter (unpriced_requests = 0) as fold_saving_usd,
        sum(startup_input_usd * is_repeat::integer) as batch_saving_usd,
        sum(cost_usd - cheaper_usd) as cheaper_saving_usd
    from runs
    group by agent_type
),

signed as (
    select
        *,
        startup_cost_share >= 1 / 3 as is_startup_heavy,
        list_filter([
            if(runs < 5, 'rarely used', null),
            if(is_startup_heavy, 'start-up heavy', null),
            if(reread_share >= 0.5, 'rereads files', null),
            if(same_model_share > 0.5, 'parent''s model', null)
        ], lambda sign: sign is not null) as for_folding,
        list_filter([
            if(parallel_share >= 0.5, 'runs in parallel', null),
            if(writing_share = 0, 'never writes', null)
        ], lambda sign: sign is not null) as against_folding
    from types
    left join cheaper_models() using (model)
)

select
    * exclude (is_startup_heavy, for_folding, against_folding),
    case
        when unpriced_requests > 0 then 'no price'
        when len(for_folding) >= 2 and len(against_folding) = 0 and fold_saving_usd > 0 then 'fold'
        when is_startup_heavy and repeat_share >= 1 / 3 then 'batch'
        when same_model_share > 0.5 and cheaper_saving_usd >= cost_usd / 4 then 'cheaper model'
        else 'keep'
    end as verdict,
    case verdict
        when 'fold' then fold_saving_usd
        when 'batch' then batch_saving_usd
        when 'cheaper model' then cheaper_saving_usd
    end as saving_usd,
    case verdict
        when 'no price' then 'see `cclake prices`'
        when 'fold' then array_to_string(for_folding, ', ')
        when 'batch' then format('start-up is {:.0f}% of cost, {:.0f}% of runs repeat', 100 * startup_cost_share, 100 * repeat_share)
        when 'cheaper model' then 'try ' || cheaper_model
        when 'keep' then case
            when fold_saving_usd < 0 then 'dearer in main'
            when len(against_folding) > 0 then array_to_string(against_folding, ', ')
            else 'no sign of waste'
        end
    end as reason,
    array_to_string(for_folding || against_folding, ', ') as signs
from signed
order by cost_usd desc nulls last, agent_type;
