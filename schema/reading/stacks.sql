-- The rows of ask.Stack, narrowed as the query `profile` is.
select
    project, left(session_id, 8) as session, concat_ws(' ', agent_type, left(agent_id, 8)) as thread,
    source, name, label, tokens, cost_usd
from ledger(grain := 'thread')
where is_selected_cause(source, name, label)
order by thread_key, source, name, label
