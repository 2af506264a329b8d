-- What did each session cost?
--
-- A session's figures include its subagents, and count only the requests that
-- the filters select; --whole-sessions selects sessions by their start instead.
-- History that a fork copied counts for the session that paid for it.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: session_id, started_at, project, title, model, minutes, requests, subagent_runs, subagent_share, cost_usd
-- drop: minutes, subagent_runs, subagent_share, requests
-- total: requests, subagent_runs, cost_usd
-- empty: no requests in this period
-- example: --since 7d --with-subagents
with totals as (
    select
        session_key,
        if(getvariable('breakdown'), model, null) as model,
        sum(columns(lambda name: is_usage_column(name))),
        coalesce(sum(cost_usd) filter (agent_id is not null), 0) as subagent_usd,
        count(distinct thread_key) filter (agent_id is not null and thread_key not in (select thread_key from threads where is_warmup)) as subagent_runs
    from selected_usage()
    group by 1, 2
)

select
    session_id, started_at, project, title,
    totals.* exclude (session_key, subagent_usd),
    round(epoch(ended_at - started_at) / 60)::bigint as minutes,
    if(totals.unpriced_requests = 0, totals.subagent_usd / nullif(totals.cost_usd, 0), null) as subagent_share
from totals
join sessions using (session_key)
order by started_at, session_id, model;
