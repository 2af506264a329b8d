-- One row per session, its subagents included.
--
-- column title: The user's name for it, else the client's, else its latest summary. Null if it has none.
-- column title_address: Where in raw/ its first prompt is; see line_address.
-- column started_at: Time of its first own line.
-- column ended_at: Time of its last line.
-- column subagent_runs: Number of its subagents that made a request, Warmups aside.
-- column subagent_usd: The part of cost_usd that subagents spent. Null if none of their requests has a price.
-- column has_subagents: Whether it started a subagent other than a Warmup.
-- column forked_from_session_id: Session whose history it began with, or null.
-- column team_name: Agent team that it is part of, or null.
-- column lead_session_id: For a teammate that is a session of its own, the session of its lead. Otherwise its own id.
create view sessions as
with totals as (
    select
        session_key,
        coalesce(sum(columns('^(requests|unpriced_requests|(input|cache_.*|output)_tokens)$')), 0)::bigint,
        sum(cost_usd) as cost_usd,
        count(requests) filter (agent_id is not null and not is_warmup) as subagent_runs,
        if(bool_or(agent_id is not null and requests > 0), sum(cost_usd) filter (agent_id is not null), 0) as subagent_usd
    from _threads
    left join _thread_totals using (session_key, thread_key)
    group by session_key
)

select
    session_id, project, title, started_at, ended_at, requests, unpriced_requests,
    input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_write_5m_tokens + cache_write_1h_tokens as cache_write_tokens,
    cache_read_tokens, output_tokens,
    if(requests = 0, 0, cost_usd) as cost_usd, subagent_runs, subagent_usd, has_subagents,
    forked_from_session_id, team_name, lead_session_id, entrypoint, machine, session_key, title_address
from session_labels()
join totals using (session_key);

-- One row per teammate that is a session of its own. Its lead has the same team
-- and project, and was the earliest of those running when it began.
create view _team_leads as
select teammate.session_key, arg_min(lead.session_id, (lead.started_at, lead.session_id)) as lead_session_id
from _sessions as teammate
join _sessions as lead using (team_name, project)
where teammate.started_at > lead.started_at and teammate.started_at <= lead.ended_at
group by teammate.session_key;
