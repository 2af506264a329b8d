-- The first moment of a day in the session's time zone. Where summer time ends
-- at one in the morning, midnight comes twice, and a cast gives the second.
create macro start_of_day(day) as
least(day::date::timestamptz, (day::date - interval 1 second)::timestamptz + interval 1 second);

-- Whether a time is within the days of the variables `since` and `until`, in the
-- session's time zone. It ignores `whole_sessions`.
--
-- param since day: the first `day`: 2026-10-01, 20261001, or 7d for the last seven
-- param until day: the last `day`
create macro is_within_days(moment) as
(getvariable('since') is null or moment >= start_of_day(getvariable('since')))
and (getvariable('until') is null or moment < start_of_day(getvariable('until')::date + 1));

-- Whether a time is in the selected period. With `whole_sessions` any time is,
-- since sessions are then selected by their start.
create macro is_in_period(moment) as
getvariable('whole_sessions') is true or is_within_days(moment);

create macro _plain_path(path) as replace(lower(nfc_normalize(path)), '\', '/');

-- The ids or prefixes in a text such as `3f2a, 9C1`, as a list in lower case.
create macro split_ids(text) as regexp_extract_all(lower(text), '[^,\s]+');

-- The ids or prefixes of the `session` filter, in the order given. Null without it.
create macro session_prefixes() as
flatten([split_ids(ids) for ids in getvariable('session')::varchar[]]);

-- param project text: only projects with this `text` in their path
create macro _is_selected_project(path) as
getvariable('project') is null or contains(_plain_path(path) || '/', _plain_path(getvariable('project')::varchar));

-- param session text...: only the session with this `id` or prefix
create macro _is_selected_session(id) as
getvariable('session') is null or case len(session_prefixes())
    when 1 then starts_with(lower(id), session_prefixes()[1]) -- DuckDB moves no lambda below a join
    else list_bool_or([starts_with(lower(id), prefix) for prefix in session_prefixes()])
end;

-- Whether a model passes the `model` filter: a full id in any spelling, or a
-- part of one such as `opus`.
--
-- param model text: only this `model`
create macro is_selected_model(name) as
getvariable('model') is null or case
    when regexp_matches(lower(getvariable('model')::varchar), 'claude-.*\d') then name = normalized_model(getvariable('model')::varchar)
    else contains(lower(name), replace(lower(getvariable('model')::varchar), '.', '-')) or name = getvariable('model')::varchar
end;

-- param agent_type text: only this `type` of agent, or main, or subagents for all others
create macro _is_selected_agent_type(type) as
getvariable('agent_type') is null or lower(type) = lower(getvariable('agent_type')::varchar)
or lower(getvariable('agent_type')::varchar) = 'subagents' and type <> 'main';

-- Whether a machine passes the `machine` filter.
--
-- param machine text: only what the machine of this `name` archived
create macro is_selected_machine(name) as
getvariable('machine') is null or lower(name) = lower(getvariable('machine')::varchar);

-- param branch text: only requests made on the git branch of this `name`
create macro _is_selected_branch(name) as
getvariable('branch') is null or lower(name) = lower(getvariable('branch')::varchar);

-- The rows of a table or CTE of requests, given by name, that pass the filters on a
-- request's own columns. A new such filter goes here, in the next macro and in _filter_values.
create macro _matching_requests(request_rows) as table
from query_table(request_rows) where is_selected_machine(machine) and _is_selected_branch(git_branch);

create macro _has_request_filter() as coalesce(getvariable('machine')::varchar, getvariable('branch')::varchar) is not null;

-- Each request's value for each filter that takes text, and whether that passes it.
create macro _filter_values() as table
select unnest([
    {flag: 'project', value: project, is_selected: _is_selected_project(project)},
    {flag: 'session', value: session_id[:8], is_selected: _is_selected_session(session_id)},
    {flag: 'model', value: model, is_selected: is_selected_model(model)},
    {flag: 'agent-type', value: agent_type, is_selected: _is_selected_agent_type(agent_type)},
    {flag: 'machine', value: machine, is_selected: is_selected_machine(machine)},
    {flag: 'branch', value: git_branch, is_selected: _is_selected_branch(git_branch)}
], recursive := true)
from requests;

-- The thread_key and request_index of what passes _matching_requests, if such a filter is
-- given. A thread's start stands in for its first request, so that one without any has a machine.
create macro _matching_in_threads() as table
with _starts_and_requests as (
    from _requests union all by name select thread_key, machine, 1 as request_index from _threads
)

select thread_key, request_index from _matching_requests('_starts_and_requests') where _has_request_filter();

-- param with_subagents boolean: only sessions that started a subagent
-- param whole_sessions boolean: select whole sessions by the day they began
create macro _is_matching_apart_from_id(path, type, started_at, has_subagents) as
_is_selected_project(path) and _is_selected_agent_type(type)
and (getvariable('with_subagents') is not true or has_subagents)
and (getvariable('whole_sessions') is not true or is_within_days(started_at));

create macro _is_matching_thread(id, path, type, started_at, has_subagents) as
_is_selected_session(id) and _is_matching_apart_from_id(path, type, started_at, has_subagents);

-- The thread_key and session_key of the threads that pass every filter but
-- time and model. A thread is of each machine and branch that it ran on. With
-- is_in_period it filters a view that has no macro of its own.
create macro matching_threads() as table
select thread_key, session_key
from _threads
where _is_matching_thread(session_id, project, agent_type, session_started_at, session_has_subagents)
    and (not _has_request_filter() or thread_key in (select thread_key from _matching_in_threads()));

-- The rows of `requests` that pass the filters.
create macro selected_requests() as table
from _requests_of_any_time_and_session() where _is_selected_session(session_id) and is_in_period(requested_at);

-- The rows of `requests` that pass every filter but `session`, for a query that
-- follows a session to its teammates.
create macro selected_requests_of_any_session() as table
from _requests_of_any_time_and_session() where is_in_period(requested_at);

-- The rows of `requests` that pass every filter but the period, for a query that compares it with what came before.
create macro requests_of_any_time() as table
from _requests_of_any_time_and_session() where _is_selected_session(session_id);

create macro _requests_of_any_time_and_session() as table
from _matching_requests('requests')
where _is_matching_apart_from_id(project, agent_type, session_started_at, session_has_subagents) and is_selected_model(model);

-- The rows of `threads` whose first request passes the filters, each whole. A
-- thread that began before the period is left out, and so gains no false start-up.
create macro selected_threads() as table
from threads
where _is_matching_thread(session_id, project, agent_type, session_started_at, session_has_subagents)
    and is_in_period(coalesce(first_requested_at, started_at)) and is_selected_model(model)
    and (not _has_request_filter() or thread_key in (select thread_key from _matching_in_threads() where request_index = 1));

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
