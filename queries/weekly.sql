-- What did each week cost?
--
-- A week is named by its first day, in --tz.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- param start_of_week choice(monday, sunday, saturday) = monday: the first day of a week
-- show: week, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 90d
select week, model, columns(lambda name: is_usage_column(name)), models, unlogged_usd
from usage_by(['week', if(getvariable('breakdown'), 'model', null)])
order by week, model;
