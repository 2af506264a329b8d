-- Does each session's cost agree with Claude Code's own total?
--
-- The gap is the client's total less ours, largest first. Above zero it is spend
-- that leaves no usage in a transcript: compaction, titles, a web search's inner
-- call, a killed stream. Below zero the client lost count, as after a crash, or
-- has other prices for the model.
--
-- Sessions are taken whole, and only if the client wrote down a total. Requests
-- after its last one are in later_usd and not in the comparison. A fork inherits
-- the total of its origin, which is taken off. The totals are those of the sessions
-- that have a gap to show.
--
-- topic: subagents
-- show: session_id, started_at, project, cost_usd, client_usd, gap_usd, gap_share, finding
-- drop: started_at, gap_share
-- total: cost_usd, client_usd, gap_usd
-- compared: gap_usd
-- label cost_usd: Ours
-- narrows: always
-- empty: no session in this period has the client's own total, which only recent versions of Claude Code write
with last_states as (
    from cost_states
    where session_key in (select session_key from selected_requests())
        -- A session whose every stream was killed has a total and no request.
        or client_cost_usd > 0 and is_in_period(recorded_at) and getvariable('model') is null
            and thread_key in (select thread_key from matching_threads() anti join requests using (session_key))
    qualify row_number() over (partition by session_key order by requests_before desc, recorded_at desc, position desc) = 1
),

-- The total has no time of its own. It was written before the next main request.
resumptions as (
    select requests.session_key, min(requested_at) as resumed_at
    from requests join last_states using (thread_key)
    where request_index > requests_before
    group by all
),

ours as (
    select
        session_key,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(if(requested_at >= resumed_at, 0, cost_usd)) as cost_usd,
        sum(if(requested_at >= resumed_at, cost_usd, 0)) as later_usd
    from requests
    semi join last_states using (session_key)
    left join resumptions using (session_key)
    group by session_key
),

inheritances as (
    select
        fork.session_key,
        arg_max(client_cost_usd, (recorded_at, position)) as inherited_usd
    from sessions as fork
    left join cost_states on cost_states.session_id = fork.forked_from_session_id and recorded_at <= fork.started_at
    where fork.forked_from_session_id is not null
    group by fork.session_key
),

compared as (
    select
        sessions.session_id, started_at, sessions.project,
        coalesce(ours.unpriced_requests, 0) as unpriced_requests,
        if(ours.session_key is null, 0, ours.cost_usd) as cost_usd,
        client_cost_usd - if(forked_from_session_id is null, 0, inherited_usd) as client_usd,
        inherited_usd, later_usd
    from last_states
    join sessions using (session_key)
    left join ours using (session_key)
    left join inheritances using (session_key)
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
