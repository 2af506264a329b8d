-- What did the work on each machine cost?
--
-- After a merge the archive holds several machines. A request that more than
-- one of them archived counts once, so the rows add up to the total.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: machine, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 30d
select
    machine,
    if(getvariable('breakdown'), model, null) as model,
    sum(columns(lambda name: is_usage_column(name))),
    count(distinct session_key) as sessions,
    max(requested_at) as last_request_at
from selected_usage()
group by 1, 2
order by sum(sum(cost_usd)) over (partition by machine) desc nulls last, 1, 2;
