-- The threads of the session whose key is the variable `read_key`, oldest first.
select session_id, agent_id, agent_type, description, parent_agent_id, parent_call_id, thread_key, started_at,
    requests, unpriced_requests, cost_usd
from threads
where session_key = getvariable('read_key')
order by started_at, agent_id
