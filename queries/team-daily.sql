-- What did each day cost the team?
--
-- A request that several members exported counts once. Days are those of --tz.
--
-- topic: teams
-- param exports text required: the `folder` that the team exports to
-- show: day, members, requests, output_tokens, cache_read_tokens, cost_usd
-- drop: cache_read_tokens, output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests were exported for this period
-- example: --exports /mnt/team/usage --since 30d
select
    cast(label as date) as day, members, requests, unpriced_requests,
    input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
from team_totals
where dimension = 'day'
order by day nulls last;
