-- One row per session, newest first, for choosing what to restore or forget.
select session_id, project, forked_from_session_id, concat_ws('  ', session_id, started_at::date, title) as description
from sessions
order by started_at desc
