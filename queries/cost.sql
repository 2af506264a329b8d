-- What did the work cost, by any dimension?
--
-- A row for each combination of the dimensions in --by. Rows are in the order of
-- time, if that is one of them, and dearest first within it. The cache hit share
-- is the part of all input that was read from the cache.
--
-- topic: everyday
-- param by choice(day, week, month, project, branch, model, version, effort, agent-type, entrypoint, machine)... = project:
--   one or more of these, with commas
-- param start_of_week choice(monday, sunday, saturday) = monday: the first day of a week
-- show: ..., requests, output_tokens, cache_hit_share, usd_per_request, cost_share, cost_usd
-- drop: output_tokens, cost_share, requests
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_share, cost_usd
-- label cache_hit_share: Cache hits
-- label usd_per_request: Per request
-- label cost_share: Share
-- empty: no requests in this period
-- example: --by version --since 30d
-- example: --by week,project --sort cost --limit 10
select
    columns([replace(dimension, '-', '_') for dimension in getvariable('by')]),
    columns(lambda name: is_usage_column(name)),
    priced_share(cost_usd, sum(cost_usd) over ()) as cost_share,
    cost_usd / nullif(requests - unpriced_requests, 0) as usd_per_request,
    cache_read_tokens / nullif(input_tokens + cache_write_tokens + cache_read_tokens, 0) as cache_hit_share, unlogged_usd
from usage_by([replace(dimension, '-', '_') for dimension in getvariable('by')])
order by month, week, day, cost_usd desc nulls last, project, branch, model, version, effort, agent_type, entrypoint, machine;
