-- The turns of the session whose key is the variable `read_key`.
select session_id, turn_number, prompted_at, prompt_address, is_rewound, requests, unpriced_requests, cost_usd
from turns
where session_key = getvariable('read_key')
