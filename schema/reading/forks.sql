-- One row per session that began with the history of another.
select session_id, forked_from_session_id
from _sessions
where forked_from_session_id is not null
