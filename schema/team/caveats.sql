-- cost_caveats() for exports. Another member may have a price for the same request, and then that copy counts.
with unpriced as (
    select request_key, model from exported_requests where cost_usd is null
)

select count(distinct request_key) as unpriced_requests, list_sort(list(distinct model)) as unpriced_models
from unpriced
where request_key not in (
    select request_key from exported_requests semi join unpriced using (request_key) where cost_usd is not null
)
