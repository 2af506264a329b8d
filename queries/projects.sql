-- What did each project cost?
--
-- A project is the folder in which a session began. Worktrees count with their
-- repository.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: project, model, requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- drop: input_tokens, cache_write_tokens, cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests in this period
-- example: --since 30d
select project, model, columns(lambda name: is_usage_column(name)), models, unlogged_usd
from usage_by(['project', if(getvariable('breakdown'), 'model', null)])
order by sum(cost_usd) over (partition by project) desc nulls last, project, model;
