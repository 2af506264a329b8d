-- The sessions whose id begins with the variable `prefix`.
select session_id, session_key
from _sessions
where starts_with(lower(session_id), lower(getvariable('prefix')))
