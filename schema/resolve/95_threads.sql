-- One row per thread, with what the filters need to know of its session.
insert into _threads by name
select
    threads.* exclude (folder, project, copied_from, entrypoint, team_name),
    sessions.project,
    sessions.started_at as session_started_at,
    has_subagents as session_has_subagents
from linked_threads as threads
join resolved_sessions as sessions using (session_key);
