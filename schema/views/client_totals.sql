-- One row per session that has a cost-state line, with the last of them.
create view _last_cost_states as
from _events
where kind = 'cost_state'
qualify row_number() over (partition by session_key order by requests_before desc, logged_at desc, position desc) = 1;

-- One row per fork that has a total, with the part of it that its origin spent.
-- A fork goes on with its origin's count if both began at the same moment.
-- /branch begins a new count.
create view _inherited_totals as
with origin_states as (
    select
        fork.session_key, state.client_cost_usd, state.detail, state.logged_at, state.position,
        state.event_key is not null and (state.named_at <> own.named_at) is not true as is_same_count,
        state.logged_at <= fork.started_at as is_before_fork,
        state.event_key is not null or own.named_at > origin.started_at as is_known
    from _sessions as fork
    join _last_cost_states as own using (session_key)
    left join _sessions as origin on origin.session_id = fork.forked_from_session_id
    left join (from _events where kind = 'cost_state') as state on state.session_key = origin.session_key
    where fork.forked_from_session_id is not null
)

select
    session_key,
    case
        when bool_or(is_same_count) then arg_max(client_cost_usd, (logged_at, position)) filter (is_same_count and is_before_fork)
        when bool_or(is_known) then 0
    end as inherited_usd,
    arg_max(detail, (logged_at, position)) filter (is_same_count and is_before_fork) as inherited_detail
from origin_states
group by session_key;

-- The rows of client_totals, with the JSON of each model's part.
create view _client_totals as
-- A total has no time of its own. It was written before its thread's next request.
with resumptions as (
    select states.session_key, min(requested_at) as resumed_at
    from _last_cost_states as states
    join _requests using (thread_key)
    where request_index > requests_before or request_index is null and message_id is null and requested_at > logged_at
    group by states.session_key
)

select
    session_key, thread_key, logged_at as recorded_at, resumed_at,
    client_cost_usd - if(_inherited_totals.session_key is null, 0, inherited_usd) as client_usd,
    inherited_usd, detail, inherited_detail
from _last_cost_states
left join _inherited_totals using (session_key)
left join resumptions using (session_key);

-- One row per session for which the client wrote down a total, with the last of them.
--
-- column recorded_at: Time of the last dated line before it.
-- column resumed_at: Time of the first request after it. Null if the session did not go on.
-- column client_usd: The client's total in US dollars, less inherited_usd. Null if that is unknown.
-- column inherited_usd: The part that a fork's origin spent. Null if it is unknown, or the session is no fork.
create view client_totals as
select session_id, project, recorded_at, resumed_at, client_usd, inherited_usd, thread_key, session_key
from _client_totals
join _sessions using (session_key);
