-- The turns of the sessions that the variable `found` lists, without their costs.
select session_id, turn_number, prompted_at, is_rewound
from _prompts
where session_key in (select session_key from _sessions where session_id in (select unnest(getvariable('found'))))
order by turn_number
