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
    cast(requested_at as date) as day,
    count(distinct member) as members,
    count(*) as requests,
    count(*) - count(cost_usd) as unpriced_requests,
    sum(input_tokens) as input_tokens,
    sum(output_tokens) as output_tokens,
    sum(cache_write_tokens) as cache_write_tokens,
    sum(cache_read_tokens) as cache_read_tokens,
    sum(cost_nanodollars) / 1e9 as cost_usd
from team_requests
group by 1
order by day nulls last;
