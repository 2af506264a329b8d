-- What did each member's work cost?
--
-- A request that several members exported counts once, for the member with the
-- most complete copy, and on a tie for the first by name.
--
-- topic: teams
-- param exports text required: the `folder` that the team exports to
-- show: member, sessions, requests, output_tokens, cost_usd, cost_share
-- drop: output_tokens
-- total: requests, input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd
-- empty: no requests were exported for this period
-- example: --exports /mnt/team/usage --since 30d
select
    label as member, sessions, requests, unpriced_requests,
    input_tokens, output_tokens, cache_write_tokens, cache_read_tokens, cost_usd, cost_share
from team_totals
where dimension = 'member'
order by cost_usd desc nulls last, member;
