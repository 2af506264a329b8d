-- The threads of the session whose key is the variable `read_key`, oldest first.
select session_id, agent_id, agent_type, description, parent_agent_id, parent_call_id, thread_key, started_at,
    coalesce(requests, 0) as requests, unpriced_requests, if(requests is null, 0, cost_usd) as cost_usd
from _threads
left join _thread_totals using (session_key, thread_key)
where session_key = getvariable('read_key')
order by started_at, agent_id
