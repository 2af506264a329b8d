-- One row on how far the cost of the selected requests can be trusted.
--
-- column unpriced_models: The models without a price, by name. Null if there are none.
-- column unfinished_share: The fraction of the cost that is of responses whose final output count was never logged.
-- column learned_models: The models whose cost rests on a learned price, by name. Null if there are none.
-- column unmatched_prices: The ids in the user's prices that match no model, by name. Null if there are none.
-- column unlogged_usd: US dollars that the output which those responses did not log probably adds.
-- column unlogged_share: The same as a fraction of the cost.
create macro cost_caveats() as table
with _models as (
    select
        model, count(*) - count(cost_usd) as unpriced, sum(cost_usd) as usd,
        sum(cost_usd) filter (not is_output_final) as unfinished_usd, sum(unlogged_usd) as unlogged_usd
    from selected_requests()
    group by model
)

select
    coalesce(sum(unpriced), 0)::bigint as unpriced_requests,
    list_sort(list(model) filter (unpriced > 0)) as unpriced_models,
    coalesce(sum(unfinished_usd) / nullif(sum(usd), 0), 0) as unfinished_share,
    list_sort(list(model) filter (usd is not null and model in (select model from prices where source = 'learned'))) as learned_models,
    (select list(distinct model order by model) from _unmatched_prices) as unmatched_prices,
    coalesce(sum(unlogged_usd), 0) as unlogged_usd,
    coalesce(sum(_models.unlogged_usd) / nullif(sum(usd), 0), 0) as unlogged_share
from _models;
