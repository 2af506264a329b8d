-- Does each session's cost agree with Claude Code's own total?
--
-- The gap is the client's total less ours, largest first. Above zero it is spend
-- that leaves no usage in a transcript: titles, prompt suggestions, a web search's
-- inner call, a killed stream, and compaction up to Claude Code 2.1.328. Below zero
-- the client lost count, as after a crash, or has other prices for the model.
--
-- Sessions are taken whole, and only if the client wrote down a total. Requests
-- after its last one are in later_usd and not in the comparison. A fork inherits
-- the total of its origin, which is taken off; /branch starts again at zero. The
-- totals are those of the sessions that have a gap to show.
--
-- topic: checks
-- show: session_id, started_at, project, cost_usd, client_usd, gap_usd, gap_share, finding
-- drop: started_at, gap_share
-- total: cost_usd, client_usd, gap_usd
-- compared: gap_usd
-- label cost_usd: Ours
-- narrows: always
-- empty: no session in this period has the client's own total, which only recent versions of Claude Code write
with totals as (
    from client_totals
    where session_key in (select session_key from selected_requests())
        -- A session whose every stream was killed has a total and no request.
        or coalesce(client_usd, 1) > 0 and is_in_period(recorded_at) and getvariable('model') is null
            and thread_key in (select thread_key from matching_threads() anti join requests using (session_key))
),

ours as (
    select
        session_key,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(if(requested_at >= resumed_at, 0, cost_usd)) as cost_usd,
        sum(if(requested_at >= resumed_at, cost_usd, 0)) as later_usd
    from requests
    join (select session_key, resumed_at from totals) using (session_key)
    group by session_key
),

compared as (
    select
        sessions.session_id, started_at, sessions.project,
        coalesce(ours.unpriced_requests, 0) as unpriced_requests,
        if(ours.session_key is null, 0, ours.cost_usd) as cost_usd,
        client_usd, inherited_usd, later_usd
    from totals
    join session_labels() as sessions using (session_key)
    left join ours using (session_key)
)

select
    *,
    -- Adding zero turns the -0 that rounding can leave into 0.
    if(unpriced_requests = 0, round(client_usd - cost_usd, 9) + 0, null) as gap_usd,
    gap_usd / nullif(client_usd, 0) as gap_share,
    case
        when unpriced_requests > 0 then 'no price'
        when client_usd is null then 'origin unknown'
        when abs(gap_usd) < 0.00005 then 'agrees'
        when gap_usd > 0 then 'client has more'
        else 'client has less'
    end as finding
from compared
order by abs(gap_usd) desc nulls last, started_at, session_id;
