-- All that an export reveals. Columns are named one by one, so that a new
-- column of a view stays at home until it is added here.

-- A name from a transcript goes out only if it is one short word, which keeps
-- back a sentence, a path or an ARN that stands in its place.
create or replace temp macro one_word(name) as
case when regexp_full_match(name, '[\pL\pN][\pL\pM\pN_.:-]*') and length(name) <= 64 then name when name is not null then 'other' end;

-- An id goes out only in the random form that Claude Code makes. Any other may
-- hold a name, such as that of a teammate, and its key stands in for it.
create or replace temp macro random_id(id, form, key) as
case when regexp_full_match(id, form) then id when id is not null then lower(hex(key)) end;

create or replace temp macro exported_session_id(id, key) as random_id(id, '[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}', key);
create or replace temp macro exported_agent_id(id, key) as random_id(id, '[0-9a-f]{7,17}', key);
create or replace temp macro utc_month(moment) as strftime(make_timestamp(epoch_us(moment)), '%Y-%m');

-- Without the secret, which never leaves the archive, a guessed path cannot be tried.
create or replace temp table exported_projects as
select
    project as path,
    if(getvariable('has_project_names'),
        regexp_extract(project, '([^/\\]*)[/\\]*$', 1),
        left(sha256(getvariable('export_secret') || project), 16)) as label
from (select distinct project from sessions);

create or replace temp table exported_requests as
select
    request_key, thread_key, session_key,
    exported_session_id(session_id, session_key) as session_id,
    exported_agent_id(agent_id, thread_key) as agent_id,
    one_word(agent_type) as agent_type, label as project, one_word(model) as model, kind,
    requested_at, request_index,
    input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_write_tokens, cache_read_tokens, output_tokens,
    context_tokens, web_searches, is_output_final,
    input_usd, cache_write_usd, cache_read_usd, output_usd, cost_usd,
    utc_month(coalesce(requested_at, session_started_at)) as month
from selected_requests()
left join exported_projects on path = project
order by month, requested_at, request_key;

create or replace temp table exported_threads as
select
    thread_key, session_key,
    exported_session_id(session_id, session_key) as session_id,
    exported_agent_id(agent_id, thread_key) as agent_id,
    one_word(agent_type) as agent_type, label as project, one_word(model) as model, depth,
    started_at, first_requested_at, ended_at, requests, unpriced_requests,
    input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_write_tokens, cache_read_tokens, output_tokens, cost_usd,
    startup_tokens, startup_cached_tokens, startup_usd, peak_context_tokens, instruction_chars, instruction_bytes,
    is_fork, is_warmup, is_background, is_delegation,
    utc_month(coalesce(first_requested_at, started_at, session_started_at)) as month
from selected_threads()
left join exported_projects on path = project
order by month, started_at, thread_key;

create or replace temp table exported_sessions as
select
    session_key, exported_session_id(session_id, session_key) as session_id, label as project,
    started_at, ended_at, requests, unpriced_requests,
    input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_write_tokens, cache_read_tokens, output_tokens, cost_usd,
    subagent_runs, subagent_usd,
    utc_month(started_at) as month
from selected_sessions()
left join exported_projects on path = project
order by month, started_at, session_key;
