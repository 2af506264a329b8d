-- What did each week cost?
--
-- A week is named by its first day, in --tz.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- param start_of_week choice(monday, sunday, saturday) = monday: the first day of a week
-- show: week, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, requests, cache_write_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 90d
select
    day - (isodow(day) + case getvariable('start_of_week') when 'sunday' then 0 when 'saturday' then 1 else 6 end)::integer % 7 as week,
    if(getvariable('breakdown'), model, null) as model,
    sum(columns(lambda name: is_usage_column(name))),
    list(distinct model order by model) as models
from daily_usage()
group by 1, 2
order by 1, 2;
