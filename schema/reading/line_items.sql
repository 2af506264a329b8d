-- The rows of ask.Cause for the items that the thread `read_key` has from the line whose address is `line`.
select source, name, label, round(sum(tokens))::bigint as tokens, sum(columns('_usd$'))
from ledger()
where thread_key = getvariable('read_key') and line_address(line_version_at, line_position) = getvariable('line')
group by source, name, label
order by cost_usd desc nulls last, source, name, label
