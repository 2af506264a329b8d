-- Who did what in a session, and at what cost?
--
-- The tree of the session that --session names, or else of the latest one: the
-- main conversation or lead, teammates and subagents, each under the thread that
-- started it. Cost is a thread's own, and the branch adds all those below it.
-- To follow one request by request, give its id to `timeline --agent`.
--
-- topic: sessions
-- show: thread, id, description, requests, new_tokens, cache_read_tokens, output_tokens, cost_usd, branch_usd
-- drop: output_tokens, cache_read_tokens, requests
-- total: requests, new_tokens, cache_read_tokens, output_tokens, cost_usd
-- narrows: always
-- empty: no requests in this session and period
-- example: --session 3f2a
with recursive members as (
    select * from (select distinct named_session_id, session_key from focused_sessions()) join threads using (session_key)
),

mains as (
    select named_session_id, session_id, thread_key from members where depth = 0
),

-- A thread whose parent is not archived is listed under its main conversation, and a
-- teammate's session under its lead.
links as (
    select
        child.named_session_id, child.thread_key,
        {'started_at': child.started_at, 'key': child.thread_key} as step,
        coalesce(
            if(parent.depth < child.depth, parent.thread_key, null),
            nullif(main.thread_key, child.thread_key),
            if(child.session_id <> child.named_session_id, lead.thread_key, null)
        ) as parent_key,
        step = max(step) over (partition by child.named_session_id, parent_key) as is_last
    from members as child
    left join members as parent
        on parent.named_session_id = child.named_session_id and parent.session_key = child.session_key and parent.agent_id = child.parent_agent_id
    left join mains as main on main.named_session_id = child.named_session_id and main.session_id = child.session_id
    left join mains as lead on lead.named_session_id = child.named_session_id and lead.session_id = child.named_session_id
),

tree as (
    select named_session_id, thread_key, [step] as path, '' as twig, '' as trunk from links where parent_key is null
    union all
    select links.named_session_id, links.thread_key, path || [step], trunk || if(is_last, '└ ', '├ '), trunk || if(is_last, '  ', '│ ')
    from tree join links on links.parent_key = tree.thread_key and links.named_session_id = tree.named_session_id
),

own as (
    select
        thread_key, count(*) as requests, count(*) - count(cost_usd) as unpriced_requests,
        sum(columns('^((input|cache_write|cache_read|output|new)_tokens|cost_usd)$'))
    from selected_requests_of_any_session() semi join members using (thread_key)
    group by thread_key
),

branches as (
    select named_session_id, step.key as thread_key, sum(cost_usd) as branch_usd, count(*) filter (step.key <> own.thread_key) as threads_below
    from (select named_session_id, thread_key, unnest(path) as step from tree) join own using (thread_key)
    group by all
)

select
    twig || coalesce(agent_name, case
        when is_warmup then 'Warmup'
        when agent_id is not null then agent_type
        when session_id <> named_session_id then 'teammate'
        else 'main'
    end) as thread,
    coalesce(agent_id, session_id)[:8] as id,
    coalesce(description, if(agent_id is null, title, null)) as description,
    session_id, agent_id, agent_type, parent_agent_id, len(path) - 1 as level, model, started_at, ended_at,
    is_fork, is_background, startup_tokens, peak_context_tokens,
    own.* exclude (thread_key),
    if(threads_below > 0, branch_usd, null) as branch_usd
from tree
join branches using (named_session_id, thread_key)
join members using (named_session_id, thread_key)
left join own using (thread_key)
left join (select session_key, title from session_labels()) using (session_key)
order by min(started_at) over (partition by named_session_id), named_session_id, path;
