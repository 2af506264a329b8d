-- What did each model cost the team?
--
-- A request that several members exported counts once.
--
-- topic: teams
-- param exports text required: the `folder` that the team exports to
-- show: model, members, requests, output_tokens, cost_usd, cost_share
-- drop: output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests were exported for this period
-- example: --exports /mnt/team/usage --since 30d
with totals as (
    select
        model,
        count(distinct member) as members,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(cost_nanodollars) / 1e9 as cost_usd
    from team_requests
    group by model
)

select *, case when sum(unpriced_requests) over () = 0 then cost_usd / nullif(sum(cost_usd) over (), 0) end as cost_share
from totals
order by cost_usd desc nulls last, model;
