-- The rows of ask.ExplainedItem: the cost by source and name, and the dearest single items.
with items as materialized (from ledger())

select
    false as is_single, source, name, sum(tokens) as tokens,
    sum(columns('_usd$'))
from items
group by source, name
union all by name
(
    select
        true as is_single, source, name, label, agent_type, tokens, round(carried_tokens / nullif(tokens, 0))::bigint as requests,
        first_request_index, columns('_usd$'), line_address(line_version_at, line_position) as address
    from items
    order by cost_usd desc nulls last, tokens desc, item_key, name, label
    limit 10
)
order by cost_usd desc nulls last, tokens desc, source, name, label
