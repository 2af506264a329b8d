-- One row per model and speed whose rates may price any session. Of the candidates
-- that pass both tests, the one with most sessions is taken.
create or replace temp table _proven_rates as
-- Each session's dollars are predicted within 1% by the fit that left it out.
with predictive as (
    select candidate, count(*) as sessions
    from _price_samples
    join _price_fits using (candidate)
    where fit = recency % 12
    group by candidate
    having bool_and(abs(list_dot_product(equation[1:5], unknowns) / equation[6] - 1) <= 0.01)
),

used_classes as (
    select
        model,
        [sum(input_tokens), sum(cache_write_5m_tokens), sum(cache_write_1h_tokens), sum(cache_read_tokens), sum(output_tokens)] as tokens
    from _requests
    semi join _unlisted_totals using (model)
    group by model
),

-- The sessions themselves, and not the assumed ratios, settle every class that is in use.
determined as (
    select candidate, sessions, [round(usual.unknowns[class] * _usual_ratios()[class], 6) for class in range(1, 6)] as rates
    from predictive
    join (from _price_fits where fit = 12) as usual using (candidate)
    join (from _price_fits where fit = 13) as other using (candidate)
    join used_classes on used_classes.model = candidate.model
    where list_min(rates) >= 0 and list_bool_and([
        tokens[class] = 0 or abs(other.unknowns[class] - usual.unknowns[class]) <= 0.005 * usual.unknowns[class] + 1e-5
        for class in range(1, 6)
    ])
)

select candidate.model, candidate.speed, candidate.context_up_to, [printf('%.4g', abs(rate))::double for rate in rates] as rates
from determined
qualify row_number() over (
    partition by candidate.model, candidate.speed order by sessions desc, candidate.context_up_to desc nulls first, candidate.latest
) = 1;
