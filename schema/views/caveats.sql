-- One row on how far the cost of the selected requests can be trusted.
--
-- column unpriced_models: The models without a price, by name. Null if there are none.
-- column unfinished_share: The fraction of the cost that is of responses whose final output count was never logged.
create macro cost_caveats() as table
select
    count(*) - count(cost_usd) as unpriced_requests,
    list_sort(list(distinct coalesce(model, 'unknown')) filter (cost_usd is null)) as unpriced_models,
    coalesce(sum(cost_usd) filter (not is_output_final) / nullif(sum(cost_usd), 0), 0) as unfinished_share
from selected_requests();
