-- The rows of ask.CallCharge: the tool calls whose ids are the variable `calls`, in the thread whose key is `read_key`.
--
-- A thread may be huge, so ledger() is shown only their entries, and the requests that wrote or held them.
-- A CTE takes the place of the table of its name, also within a macro.
with calls as materialized (
    select tool_use_id, unnest([input_key, result_key]) as item_key
    from _tool_calls
    where thread_key = getvariable('read_key') and tool_use_id in (select unnest(getvariable('calls')))
),

_entries as materialized (
    from main._entries semi join calls using (item_key) where thread_key = getvariable('read_key')
),

span as materialized (
    select min(least(written_by, first_request)) as first_index, max(greatest(written_by, last_request)) as last_index
    from _entries left join (from main._layers where thread_key = getvariable('read_key')) using (layer)
),

_layers as (
    select _layers.* from main._layers, span
    where thread_key = getvariable('read_key') and last_request >= first_index and first_request <= last_index
),

requests as (
    select requests.* from main.requests, span
    where thread_key = getvariable('read_key') and request_index between first_index and last_index
)

select tool_use_id, round(sum(tokens))::bigint as tokens, sum(cost_usd) as cost_usd
from ledger()
join calls using (item_key)
where source in ('tool_input', 'tool_result')
group by tool_use_id
