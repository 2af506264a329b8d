-- What did each week cost?
--
-- A week begins on Monday, and is named by that day.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: week, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, requests, cache_write_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 90d
select
    date_trunc('week', day)::date as week,
    if(getvariable('breakdown'), model, null) as model,
    sum(columns(lambda name: is_usage_column(name))),
    list(distinct model order by model) as models
from daily_usage()
group by 1, 2
order by 1, 2;
