-- The rows of ask.Cause for the items that the thread `read_key` has from the line at `line_version` and `line_position`.
with _entries as materialized (
    from main._entries
    where thread_key = getvariable('read_key') and line_version = getvariable('line_version') and line_position = getvariable('line_position')
)

select source, name, label, round(sum(tokens))::bigint as tokens, sum(columns('_usd$'))
from _ledger_of_entries()
where line_position is not null
group by source, name, label
order by cost_usd desc nulls last, source, name, label
