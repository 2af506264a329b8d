-- What did each pull request cost?
--
-- Claude Code links a session to a pull request that it opens or works on. All
-- the selected requests of the session count, with its subagents and teammates.
-- A session that is linked to several is shared evenly among them, so that the
-- total counts it once; whole_sessions_usd (see --wide) leaves it undivided.
--
-- topic: everyday
-- show: pull_request, linked_at, title, sessions, cost_usd
-- total: cost_usd
-- narrows: always
-- empty: no session of this period is linked to a pull request
-- example: --since 30d --whole-sessions
with members as (
    select session_key, lead_session_id, title from session_labels()
),

spending as (
    select lead_session_id, sum(columns('^(requests|unpriced_requests|cost_usd)$'))
    from selected_usage() join members using (session_key)
    group by lead_session_id
),

links as (
    select
        lead_session_id, url, min(repository) as repository, min(linked_at) as linked_at, arg_min(title, (linked_at, title)) as title,
        count(*) over (partition by lead_session_id) as sharers
    from pull_requests join members using (session_key)
    group by lead_session_id, url
)

select
    coalesce(min(repository) || '#' || nullif(regexp_extract(url, '/(\d+)/?$', 1), ''), url) as pull_request,
    min(linked_at) as linked_at,
    arg_min(title, (linked_at, title)) as title,
    count(*) as sessions,
    count(*) filter (sharers > 1) as shared_sessions,
    sum(requests) as requests,
    sum(unpriced_requests) as unpriced_requests,
    sum(cost_usd / sharers) as cost_usd,
    sum(cost_usd) as whole_sessions_usd,
    url,
    list(lead_session_id order by linked_at, lead_session_id) as session_ids
from links join spending using (lead_session_id)
group by url
order by sum(cost_usd / sharers) desc nulls last, url;
