-- What did each model cost?
--
-- A model counts once under all its spellings. One without a price has no cost.
--
-- topic: everyday
-- param breakdown boolean: changes nothing here, as each row is one model
-- show: model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 30d
select
    model,
    sum(columns(lambda name: is_usage_column(name))),
    priced_share(sum(cost_usd), sum(sum(cost_usd)) over ()) as cost_share
from selected_usage()
group by model
order by sum(cost_usd) desc nulls last, model;
