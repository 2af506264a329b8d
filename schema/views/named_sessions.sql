-- The sessions that a list of ids or prefixes names, each with its teammates. It
-- refuses a prefix that names no session, or several.
--
-- column prefix: The id or prefix that was given.
-- column named_session_id: The session that it names.
-- column session_id: That session, or a teammate of it that is a session of its own.
create macro named_sessions(prefixes) as table
with _members as (
    select session_id, session_key, coalesce(lead_session_id, session_id) as lead_session_id
    from _sessions left join _team_leads using (session_key)
),

_candidates as (
    select prefix, list(session_id order by session_id) filter (session_id is not null) as ids
    from (select distinct unnest(prefixes) as prefix)
    left join _members on starts_with(lower(session_id), lower(prefix))
    group by prefix
),

_named as (
    select
        prefix,
        case
            when ids is null then error('no session id begins with ' || prefix || ': `cclake sessions` lists them')
            when len(ids) = 1 or lower(ids[1]) = lower(prefix) then ids[1]
            else error(len(ids) || ' session ids begin with ' || prefix || ', such as ' || ids[1] || ' and ' || ids[2] || ': give more of it')
        end as named_session_id
    from _candidates
)

select prefix, named_session_id, session_id, session_key
from _named
join _members on named_session_id in (session_id, lead_session_id);

-- named_sessions() of the `session` filter or, without it, of the session of
-- the latest selected request.
create macro focused_sessions() as table
from named_sessions(coalesce(
    session_prefixes(),
    (select [arg_max(session_id, (requested_at, session_id))] from selected_requests() where getvariable('session') is null having count(*) > 0)
));
