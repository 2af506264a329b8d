-- When did each model arrive, and does it have a price?
--
-- The newest comes first. A model is listed if it was used in the period, but its
-- first day may be earlier. One without a price is in no total of cost until you
-- add it to your own prices.csv: see `cclake prices --help`.
--
-- topic: changes
-- show: model, first_day, last_day, is_priced, requests, cost_usd
-- total: requests, cost_usd
-- empty: no requests in this period
-- example: --since 30d
with arrivals as (
    select model, min(requested_at) as first_requested_at
    from requests semi join matching_threads() using (thread_key)
    where is_selected_machine(machine)
    group by model
)

select
    model,
    first_requested_at::date as first_day,
    max(requested_at)::date as last_day,
    count(cost_usd) = count(*) as is_priced,
    count(*) as requests,
    sum(unpriced_requests) as unpriced_requests,
    sum(cost_usd) as cost_usd,
    list_sort(list(distinct raw_model)) as raw_models
from selected_usage() left join arrivals using (model)
group by model, first_requested_at
order by first_requested_at desc, model;
