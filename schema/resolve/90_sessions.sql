-- One row per session that has a dated line.
create temp table resolved_sessions as
with titles as (
    select session_key, arg_max(detail, (name = 'custom', version_at, position, detail)) as title
    from owned_events
    where kind = 'title'
    group by session_key
),

-- The first prompt, or if all before the first response are commands, the one that was answered.
openings as (
    select session_key, version_at as opening_version_at, position as opening_position
    from added_rows('_events')
    semi join (from linked_threads where agent_id is null) using (thread_key)
    where kind = 'prompt' and requests_before = 0
    qualify row_number() over (partition by session_key order by name is not null, if(name is null, position, -position), version_at) = 1
),

origins as (
    select fork.session_key, coalesce(fork.copied_from, owner.session_id) as forked_from_session_id
    from linked_threads as fork
    left join thread_details as owner on owner.thread_key = fork.forked_from_key
    where fork.agent_id is null and forked_from_session_id <> fork.session_id
),

grouped as (
    select
        session_key,
        any_value(session_id) as session_id,
        coalesce(arg_min(project, (depth, started_at, project)), arg_min(folder, (depth, started_at, folder))) as project,
        arg_min(machine, (depth, started_at, machine)) as machine,
        arg_min(entrypoint, (depth, started_at, entrypoint)) as entrypoint,
        arg_min(team_name, (depth, started_at, team_name)) as team_name,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        bool_or(agent_id is not null and not is_warmup) as has_subagents
    from linked_threads
    group by session_key
    having min(started_at) is not null
)

select grouped.*, title, forked_from_session_id, opening_version_at, opening_position
from grouped
left join titles using (session_key)
left join openings using (session_key)
left join origins using (session_key);

insert into _sessions by name from resolved_sessions;
