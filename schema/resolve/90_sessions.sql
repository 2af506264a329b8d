-- One row per session that has a dated line.
create temp table resolved_sessions as
with titles as (
    select session_key, arg_max(detail, (name = 'custom', version_at, position, detail)) as title
    from owned_events
    where kind = 'title'
    group by session_key
),

origins as (
    select fork.session_key, coalesce(fork.copied_from, owner.session_id) as forked_from_session_id
    from linked_threads as fork
    left join sighted_threads as owner on owner.thread_key = fork.forked_from_key
    where fork.agent_id is null and forked_from_session_id <> fork.session_id
),

gathered as (
    select
        session_key,
        any_value(session_id) as session_id,
        arg_min(cwd, (depth, started_at, cwd)) as cwd,
        arg_min(folder, (depth, started_at, folder)) as folder,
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

select
    gathered.* exclude (cwd, folder),
    coalesce(regexp_replace(cwd, '[/\\]\.claude[/\\]worktrees([/\\].*)?$', ''), folder) as project,
    title,
    forked_from_session_id
from gathered
left join titles using (session_key)
left join origins using (session_key);

insert into _sessions by name from resolved_sessions;

insert into _threads by name
select
    threads.* exclude (folder, copied_from, entrypoint, team_name),
    project,
    sessions.started_at as session_started_at,
    has_subagents as session_has_subagents
from linked_threads as threads
join resolved_sessions as sessions using (session_key);
