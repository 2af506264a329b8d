-- What did each month cost?
--
-- Months are those of the calendar in --tz.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: month, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --breakdown
select month, model, columns(lambda name: is_usage_column(name)), models, unlogged_usd
from usage_by(['month', if(getvariable('breakdown'), 'model', null)])
order by month, model;
