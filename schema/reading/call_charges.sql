-- The rows of ask.CallCharge: the tool calls whose ids are the variable `calls`, in the thread whose key is `read_key`.
with calls as materialized (
    select tool_use_id, unnest([input_key, result_key]) as item_key
    from _tool_calls
    where thread_key = getvariable('read_key') and tool_use_id in (select unnest(getvariable('calls')))
),

_entries as materialized (from main._entries semi join calls using (item_key) where thread_key = getvariable('read_key'))

select tool_use_id, round(sum(tokens))::bigint as tokens, sum(cost_usd) as cost_usd
from _ledger_of_entries()
join calls using (item_key)
where source in ('tool_input', 'tool_result')
group by tool_use_id
