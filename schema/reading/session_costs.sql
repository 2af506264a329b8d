-- The session whose key is the variable `read_key`, or without it every session.
select session_id, project, title, title_address, started_at, ended_at, forked_from_session_id, requests, unpriced_requests, cost_usd
from sessions
where getvariable('read_key') is null or session_key = getvariable('read_key')
