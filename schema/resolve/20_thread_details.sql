-- One row per thread, with what its own files say of it. A meta.json is
-- replaced and can lose fields, so each takes its latest value that is set.
create temp table thread_details as
select
    thread_key,
    session_key,
    any_value(session_id) as session_id,
    arg_min(agent_id, (continues_key <> 0, piece_offset, agent_id)) as agent_id,
    min(logged_at) as first_line_at,
    max(ended_at) as ended_at,
    arg_min(machine, (is_copy, archived_at)) as machine,
    arg_min(folder, (is_copy, archived_at)) as folder,
    arg_min(cwd, (is_copy, piece_offset, logged_at, cwd)) as cwd,
    arg_min(project, (is_copy, piece_offset, logged_at, cwd)) as project,
    arg_min(client_version, (is_copy, logged_at, client_version)) as client_version,
    arg_min(entrypoint, archived_at) as entrypoint,
    arg_min(team_name, archived_at) as team_name,
    arg_max(agent_name, archived_at) as agent_name,
    max(workflow_run_id) as workflow_run_id,
    coalesce(arg_max(agent_type, (modified_at, archived_at)), arg_max(attributed_type, archived_at)) as agent_type,
    arg_max(description, (modified_at, archived_at)) as description,
    arg_max(parent_agent_id, (modified_at, archived_at)) as parent_agent_id,
    arg_max(parent_call_id, (modified_at, archived_at)) as parent_call_id,
    arg_max(nullif(depth, 0), (modified_at, archived_at)) as depth,
    arg_max(request_shape, (modified_at, archived_at)) as request_shape,
    bool_or(is_fork) or starts_with(coalesce(any_value(agent_id), ''), 'aside_question') as is_fork,
    arg_max(copied_from, archived_at) as copied_from,
    arg_max(copied_from_key, (copied_until, copied_from_key)) filter (copied_until is not null) as copied_from_key,
    max(copied_until) as copied_until
from thread_facts('thread_meta')
group by thread_key, session_key;
