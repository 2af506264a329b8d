-- One row per thread, with its place in the session's tree.
create temp table linked_threads as
with own_lines as (
    select thread_key, min(logged_at) as started_at, bool_or(is_warmup) as is_warmup
    from (
        select thread_key, requested_at as logged_at, false as is_warmup from responses
        union all
        select thread_key, logged_at, kind = 'warmup' from owned_events where kind not in ('title', 'cost_state')
    )
    group by thread_key
),

owners as (
    select thread_key, list_sort(list(distinct owner_key)) as owner_keys from copies group by thread_key
)

select
    thread_key, session_key, session_id, agent_id,
    if(agent_id is null, 'main', coalesce(agent_type, call.subagent_type, 'unknown')) as agent_type,
    agent_name, parent_agent_id,
    coalesce(nested.top_agent_id, agent_id) as top_agent_id,
    if(agent_id is null, 0, coalesce(depth, levels, 1))::integer as depth,
    coalesce(description, call.description) as description,
    coalesce(parent_call_id, call.tool_use_id) as parent_call_id,
    call.request_key as parent_request_key,
    workflow_run_id,
    threads.is_fork or forked_from_key is not null or copied_from is not null as is_fork,
    coalesce(is_warmup, false) as is_warmup,
    agent_id is not null and coalesce(request_shape = 'background', call.is_background, false) as is_background,
    -- The call's result is no report if it only says that the run began, or covers a whole workflow.
    if(is_handback or call.is_async or workflow_run_id is not null, reports.chars, coalesce(call.result_chars, reports.chars)) as report_chars,
    if(is_handback or call.is_async or workflow_run_id is not null, reports.bytes, coalesce(call.result_bytes, reports.bytes)) as report_bytes,
    forked_from_key, copied_from, instructed_by_key, owner_keys,
    -- The last line that it repeats may name its thread, or be found in it.
    if(copied_until >= coalesce(forked_at, copied_until), copied_from_key, forked_from_key) as history_key,
    greatest(copied_until, forked_at) as history_until,
    -- A fork's first lines bear the times of the thread that it copies.
    if(forked_from_key is null and copied_from is null, least(started_at, first_line_at), coalesce(started_at, first_line_at)) as started_at,
    ended_at, machine, folder, cwd, project, client_version, entrypoint, team_name
from parented_threads as threads
left join nested_threads() as nested using (thread_key)
left join forks using (thread_key)
left join owners using (thread_key)
left join own_lines using (thread_key)
left join reports() as reports using (session_key, agent_id);
