-- Which types of subagent are worth keeping as they are?
--
-- The verdict is the type's first change in `savings`, over the same period: by
-- default the 30 days up to the last selected request. It must save 1% of all
-- that is selected, and more than its own error.
--
--   batch          Start-up is a third of the cost, and a third of the runs repeat
--                  the type within one turn. Saves those runs' start-up input.
--   cheaper model  The runs would cost a quarter less on the newest model of the
--                  family below the type's usual one.
--   fold           Two of four signs hold: under five runs, start-up is a third of
--                  the cost, the parent had read half the files it reads, most
--                  runs use the parent's model. Under half run in parallel, some
--                  write files, and working in the parent saves most of all.
--   keep           Otherwise.
--
-- Cost cannot judge the worth of an independent reviewer, nor whether a cheaper
-- model does the job. A type that never writes is therefore never folded. Forks
-- and Warmup agents are left out. --wide shows every sign with its figure, and
-- `delegations` the single runs.
--
-- topic: advice
-- period: 30 days
-- show: agent_type, runs, cost_usd, verdict, saving_usd, reason
-- total: runs, cost_usd, saving_usd
-- narrows: always
-- empty: no subagent runs in this period
-- example: --since 90d
select
    * exclude (inline_usd, lean_usd, for_folding, against_folding, levers),
    case
        when cost_usd is null then 'no price'
        when levers[1].lever = 'model' then 'cheaper model'
        else coalesce(levers[1].lever, 'keep')
    end as verdict,
    levers[1].saving_usd as saving_usd,
    case verdict
        when 'no price' then 'see `cclake prices`'
        when 'fold' then array_to_string(for_folding, ', ')
        when 'batch' then format('start-up is {:.0f}% of cost, {:.0f}% of runs repeat', 100 * startup_cost_share, 100 * repeat_share)
        when 'cheaper model' then 'try ' || cheaper_model
        when 'keep' then case
            when delegation_verdict(-fold_saving_usd, inline_usd, lean_usd) = 'paid' then 'dearer in main'
            when cheaper_saving_usd >= cost_usd / 4 then 'too little to save'
            when len(against_folding) > 0 then array_to_string(against_folding, ', ')
            else 'no sign of waste'
        end
    end as reason,
    array_to_string(for_folding || against_folding, ', ') as signs
from subagent_advice()
order by cost_usd desc nulls last, agent_type;
