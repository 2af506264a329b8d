-- The first moment of a day in the session's time zone. Where summer time ends
-- at one in the morning, midnight comes twice, and a cast gives the second.
create macro start_of_day(day) as
least(day::date::timestamptz, (day::date - interval 1 second)::timestamptz + interval 1 second);

-- Whether a time is within the days of the variables `since` and `until`, in the
-- session's time zone. It ignores `whole_sessions`.
create macro is_within_days(moment) as
(getvariable('since') is null or moment >= start_of_day(getvariable('since')))
and (getvariable('until') is null or moment < start_of_day(getvariable('until')::date + 1));

-- Whether a time is in the selected period. With `whole_sessions` any time is,
-- since sessions are then selected by their start.
create macro is_in_period(moment) as
getvariable('whole_sessions') is true or is_within_days(moment);

-- Whether a model passes the `model` filter: a full id in any spelling, or a
-- part of one such as `opus`.
create macro is_selected_model(name) as
getvariable('model') is null or case
    when regexp_matches(lower(getvariable('model')::varchar), 'claude-.*\d') then name = normalized_model(getvariable('model')::varchar)
    else contains(lower(name), replace(lower(getvariable('model')::varchar), '.', '-')) or name = getvariable('model')::varchar
end;

-- Whether a machine passes the `machine` filter.
create macro is_selected_machine(name) as
getvariable('machine') is null or lower(name) = lower(getvariable('machine')::varchar);

create macro _plain_path(path) as replace(lower(nfc_normalize(path)), '\', '/');

-- The ids or prefixes in a text such as `3f2a, 9C1`, as a list in lower case.
create macro split_ids(text) as regexp_extract_all(lower(text), '[^,\s]+');

-- The ids or prefixes of the `session` filter, in the order given. Null without it.
create macro session_prefixes() as
flatten([split_ids(ids) for ids in getvariable('session')::varchar[]]);

create macro _is_selected_project(path) as
getvariable('project') is null or contains(_plain_path(path) || '/', _plain_path(getvariable('project')::varchar));

create macro _is_selected_session(id) as
getvariable('session') is null or list_bool_or([starts_with(lower(id), prefix) for prefix in session_prefixes()]);

create macro _is_selected_agent_type(type) as
getvariable('agent_type') is null or lower(type) = lower(getvariable('agent_type')::varchar);

create macro _is_matching_apart_from_id(path, type, started_at, has_subagents) as
_is_selected_project(path) and _is_selected_agent_type(type)
and (getvariable('with_subagents') is not true or has_subagents)
and (getvariable('whole_sessions') is not true or is_within_days(started_at));

create macro _is_matching_thread(id, path, type, started_at, has_subagents) as
_is_selected_session(id) and _is_matching_apart_from_id(path, type, started_at, has_subagents);

-- The thread_key and session_key of the threads that pass every filter but
-- time and model. A thread is of each machine that it ran on. With is_in_period
-- it filters a view that has no macro of its own.
create macro matching_threads() as table
select thread_key, session_key
from _threads
where _is_matching_thread(session_id, project, agent_type, session_started_at, session_has_subagents)
    and (is_selected_machine(machine)
        or thread_key in (select thread_key from _requests where getvariable('machine') is not null and is_selected_machine(machine)));

-- The rows of `requests` that pass the filters.
create macro selected_requests() as table
from selected_requests_of_any_session() where _is_selected_session(session_id);

-- The rows of `requests` that pass every filter but `session`, for a query that
-- follows a session to its teammates.
create macro selected_requests_of_any_session() as table
from requests
where _is_matching_apart_from_id(project, agent_type, session_started_at, session_has_subagents)
    and is_in_period(requested_at) and is_selected_model(model) and is_selected_machine(machine);

-- The rows of `threads` whose first request passes the filters, each whole. A
-- thread that began before the period is left out, and so gains no false start-up.
create macro selected_threads() as table
from threads
where _is_matching_thread(session_id, project, agent_type, session_started_at, session_has_subagents)
    and is_in_period(coalesce(first_requested_at, started_at)) and is_selected_model(model) and is_selected_machine(machine);

-- The rows of `sessions` that have a selected request, each whole.
create macro selected_sessions() as table
from sessions semi join selected_requests() using (session_key);

-- The rows of `turns` that were prompted in the period and have a request that
-- passes the filters, each whole.
create macro selected_turns() as table
from turns
where is_in_period(prompted_at)
    and turn_key in (select turn_key from request_turns semi join selected_requests() using (request_key));

-- The rows of `tool_calls` that a selected request made.
create macro selected_tool_calls() as table
from tool_calls semi join selected_requests() using (request_key);
