-- Where did the money go?
--
-- Every dollar is tied to the text that caused it, so the rows add up to the bill.
-- Text is paid for when the model writes it (output), when it is first sent
-- (write), at each later request that reads it from the cache (reread), and when
-- it is sent again because the cache was lost (rebuild). Tokens are its size,
-- counted once in each conversation. Shares are of the whole bill.
--
-- `startup` is the system prompt, tools and instructions of a client that did not
-- record them, and `unexplained` is growth that no line accounts for.
-- By label or item it lists the 50 dearest, unless you give --limit or --sort.
-- docs/guide/ledger.md gives the method and its error.
--
-- topic: context
-- param by choice(source, name, label, item) = name: how far to go down: to kinds of text, tools, files and programs, or single items
-- param only_source text: only this source
-- param only_name text: only this name
-- param only_label text: only this label
-- show: source, name, label, session_id, tokens, output_usd, write_usd, reread_usd, rebuild_usd, cost_usd, cost_share
-- drop: output_usd, write_usd, rebuild_usd, reread_usd, tokens
-- total: output_usd, write_usd, reread_usd, rebuild_usd, cost_usd, cost_share
-- bar: cost_usd
-- label cost_share: Share
-- empty: no requests in this period
-- example: --since 7d
-- example: --by item --session 3f2a
with levels as (
    select
        source,
        if(getvariable('by') = 'source', null, name) as name,
        if(getvariable('by') = 'label', label, null) as label,
        sum(tokens) as tokens, sum(columns('_usd$'))
    from ledger(grain := 'cause') as items
    where getvariable('by') <> 'item' and is_selected_cause(source, items.name, items.label)
    group by 1, 2, 3
    union all by name
    from ledger()
    where getvariable('by') = 'item' and is_selected_cause(source, name, label)
)

select
    source, name, label, round(tokens)::bigint as tokens, columns('_usd$'),
    cost_usd / (select nullif(sum(cost_usd), 0) from selected_requests()) as cost_share,
    session_id, agent_id, line_version_at, line_position
from levels
order by cost_usd desc nulls last, tokens desc, source, name, label, session_id, agent_id, item_key
limit if(getvariable('sort') is null, coalesce(getvariable('limit'), if(getvariable('by') in ('label', 'item'), 50, null)), null);
