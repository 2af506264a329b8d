-- The rows of ask.CallCharge: each tool call of the thread whose key is the variable `read_key`.
select
    tool_use_id,
    round(sum(tokens))::bigint as tokens,
    sum(cost_usd) as cost_usd
from ledger() as items
join (
    select tool_use_id, unnest([input_key, result_key]) as item_key from _tool_calls where thread_key = getvariable('read_key')
) using (item_key)
where items.thread_key = getvariable('read_key') and source in ('tool_input', 'tool_result')
group by tool_use_id
