-- One row per session, with the columns of `sessions` that take no sums, and so are much quicker.
--
-- column title: The user's name for it, else the client's, else its latest summary. Null if it has none.
-- column title_address: Where in raw/ its first prompt is; see line_address.
-- column started_at: Time of its first own line.
-- column ended_at: Time of its last line.
-- column has_subagents: Whether it started a subagent other than a Warmup.
-- column forked_from_session_id: Session whose history it began with, or null.
-- column team_name: Agent team that it is part of, or null.
-- column lead_session_id: For a teammate that is a session of its own, the session of its lead. Otherwise its own id.
create macro session_labels() as table
select
    session_id, project, coalesce(title, summary) as title, started_at, ended_at, has_subagents,
    forked_from_session_id, team_name, coalesce(lead_session_id, session_id) as lead_session_id,
    entrypoint, machine, session_key, line_address(opening_version_at, opening_position) as title_address
from _sessions
left join (select summed_session_key as session_key, arg_max(title, (logged_at, title)) as summary from _summaries group by all) using (session_key)
left join _team_leads using (session_key);

-- One row per thread, with the columns of `threads` that say what kind it is. They too take no sums.
--
-- column is_fork: Whether it began with the history of another thread.
-- column is_warmup: Whether it is a Warmup agent, which the client starts by itself.
-- column is_background: Whether its parent went on without waiting for it.
create macro thread_labels() as table
select session_id, agent_id, agent_type, is_fork, is_warmup, is_background, thread_key, session_key from _threads;
