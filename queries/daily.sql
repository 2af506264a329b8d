-- What did each day cost?
--
-- Costs are API list prices, not a subscriber's bill. Days are those of --tz.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: day, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 7d --breakdown
select day, model, columns(lambda name: is_usage_column(name)), models, unlogged_usd
from usage_by(['day', if(getvariable('breakdown'), 'model', null)])
order by day, model;
