-- The two best matches for the session to explain: by the variable `prefix`, or if that
-- is empty the latest in the first of the variable `folders` that has any.
with matches as (
    select
        *,
        if(getvariable('prefix') = '', list_position(getvariable('folders')::varchar[], replace(project, '\', '/')), length(session_id)) as distance,
        session_key in (select session_key from _requests where request_index = 1) as has_requests
    from _sessions
    where distance is not null and starts_with(lower(session_id), lower(getvariable('prefix')))
    order by distance, has_requests desc, ended_at desc, session_id
    limit 2
)

select
    session_id, project, started_at, ended_at, forked_from_session_id,
    coalesce(title, (select arg_max(title, (logged_at, title)) from _summaries where summed_session_key = session_key)) as title,
    line_address(opening_version_at, opening_position) as title_address
from matches
order by distance, has_requests desc, ended_at desc, session_id
