-- What did each branch cost?
--
-- A request counts for the branch that was checked out when it was made. Work
-- outside a repository has no branch.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: project, branch, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --project shop --since 30d
select project, branch, model, columns(lambda name: is_usage_column(name)), models, unlogged_usd
from usage_by(['project', 'branch', if(getvariable('breakdown'), 'model', null)])
order by sum(cost_usd) over (partition by project, branch) desc nulls last, project, branch, model;
