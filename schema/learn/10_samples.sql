-- The files in this folder derive prices from the client's own totals. They run in
-- order after every build and update, if must_learn.sql says so. docs/guide/counting.md
-- gives the method.

-- What each class of token usually costs, as a multiple of input.
create or replace temp macro _usual_ratios() as [1, 1.25, 2, 0.1, 5]::double[];

-- One row per finished session and model that has no list price and none of the user's.
create or replace temp table _unlisted_totals as
from _billed_totals
where model not in (select model from prices where source <> 'learned')
    and list_min(tokens) >= 0 and list_max(tokens) > 0;

-- One row per candidate price and session that it is fitted to. A model may cost more
-- above some context size, and its price may have changed, so the candidates differ
-- in the sessions that they take.
--
-- Each session gives one linear equation, as five coefficients and a right-hand side. The
-- unknowns are the rates divided by their usual ratios, so all have about the same size.
-- Dividing by the session's weighted tokens gives every session the same weight.
create or replace temp table _price_samples as
with distinct_totals as (
    from _unlisted_totals
    where has_one_tariff
    qualify row_number() over (partition by model, speed, tokens order by recorded_at desc, session_key) = 1
)

select
    {model: model, speed: speed, context_up_to: context_up_to, latest: latest} as candidate,
    row_number() over (partition by model, speed, context_up_to, latest order by recorded_at desc, session_key) as recency,
    [part / list_dot_product(tokens, _usual_ratios()) for part in
        [tokens[class] * _usual_ratios()[class] for class in range(1, 6)] || [client_usd / factor * 1e6]] as equation
from distinct_totals, unnest([100000, 200000, null]) as limits(context_up_to), unnest([12, 48]) as counts(latest)
where (peak_context_tokens > context_up_to) is not true
qualify recency <= latest;
