-- Did a change do what the fit predicted?
--
-- For each agent type and model that ran on both sides of a day: mean start-up in
-- tokens and cost per run before and after. "Predicted" is the start-up that the
-- line of instructions-regression, fitted to the runs before, gives for the size of
-- the instructions after. The residual is the measured start-up less that.
--
-- A large residual means that something else changed too. "Also changed" names the
-- part of start-up, instructions aside, that moved most. Cost per run also depends
-- on the work, and is left out if a request has no price.
--
-- topic: changes
-- param at day required: the first `day` after the change
-- param days integer: compare only this many `days` on each side; the fit still uses all before
-- show: agent_type, model, startup_before_tokens, startup_after_tokens, predicted_tokens, residual_tokens, also_changed,
--   run_before_usd, run_after_usd, reason
-- drop: model, reason, run_before_usd, run_after_usd
-- label startup_before_tokens: Start-up before
-- label startup_after_tokens: Start-up after
-- label predicted_tokens: Predicted
-- label residual_tokens: Residual
-- label run_before_usd: Per run before
-- label run_after_usd: Per run after
-- label reason: No fit, since
-- empty: no agent type ran on the same model both before and after that day
-- example: --at 2026-11-20 --days 7 --project shop
with runs as (
    select *, first_requested_at::date - getvariable('at')::date as days_after
    from selected_startups()
),

points as (
    select struct_pack(agent_type, model) as series, session_id, instruction_chars as x, startup_tokens as y
    from runs
    where days_after < 0
),

sides as (
    select
        struct_pack(agent_type, model) as series, days_after >= 0 as is_after, count(*) as runs,
        avg(startup_tokens) as startup_tokens,
        avg(instruction_chars) as instruction_chars,
        avg(startup_tokens) filter (instruction_chars is not null) as sized_startup_tokens,
        if(sum(unpriced_requests) = 0, avg(cost_usd), null) as run_usd,
        avg(columns('^(system_prompt|tools|skill_list|agent_list)_tokens$'))
    from runs
    where getvariable('days') is null or days_after between -getvariable('days') and getvariable('days') - 1
    group by all
)

select
    before.series.agent_type, before.series.model,
    before.runs as runs_before, after.runs as runs_after,
    before.instruction_chars as instruction_before_chars, after.instruction_chars as instruction_after_chars,
    before.startup_tokens as startup_before_tokens, after.startup_tokens as startup_after_tokens,
    intercept + slope * after.instruction_chars as predicted_tokens,
    predicted_tokens - fit_margin(errors, after.instruction_chars) as predicted_low_tokens,
    predicted_tokens + fit_margin(errors, after.instruction_chars) as predicted_high_tokens,
    after.sized_startup_tokens - predicted_tokens as residual_tokens,
    startup_changes(before, after, 1000)[1] as also_changed,
    before.run_usd as run_before_usd, after.run_usd as run_after_usd,
    case
        when n is null or after.instruction_chars is null then 'the size is unknown'
        when x_max = 0 then 'it loads no files'
        else reason
    end as reason
from sides as before
join sides as after on after.series = before.series and after.is_after and not before.is_after
left join clustered_fit('points') as fit on fit.series = before.series
order by abs(startup_after_tokens - startup_before_tokens) desc, before.series;
