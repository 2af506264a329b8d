-- What did each session cost?
--
-- A session's figures include its subagents, and count only the requests that
-- the filters select; --whole-sessions selects sessions by their start instead.
-- History that a fork copied counts for the session that paid for it. For a
-- session without a title, cclake shows the opening of its first prompt.
--
-- topic: everyday
-- param breakdown boolean: a row for each model
-- show: session_id, started_at, project, title, model, minutes, requests, subagent_runs, subagent_share, cost_usd
-- drop: minutes, subagent_runs, subagent_share, requests
-- total: requests, subagent_runs, cost_usd
-- empty: no requests in this period
-- example: --sort cost --limit 10
-- example: --since 7d --with-subagents
with totals as (
    select
        session_key,
        if(getvariable('breakdown'), model, null) as model,
        sum(columns(lambda name: is_usage_column(name))),
        if(count(agent_id) = 0, 0, sum(cost_usd) filter (agent_id is not null)) as subagent_usd,
        count(*) filter (agent_id is not null and request_index = 1 and not is_warmup) as subagent_runs,
        list(distinct model order by model) as models,
        sum(unlogged_usd) as unlogged_usd
    from selected_usage()
    join (select thread_key, is_warmup from thread_labels()) using (thread_key)
    group by 1, 2
)

select
    session_id, started_at, project, title,
    totals.* exclude (session_key, unlogged_usd),
    ended_at,
    round((epoch(ended_at) - epoch(started_at)) / 60)::bigint as minutes,
    priced_share(totals.subagent_usd, totals.cost_usd) as subagent_share,
    unlogged_usd, title_address
from totals
join session_labels() using (session_key)
order by started_at, session_id, model;
