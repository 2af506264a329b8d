-- One row per thread, with its place in the session's tree.
create temp table linked_threads as
with recursive starting_calls as (
    select
        *,
        unnest([tool_use_id, started_agent_id, workflow_run_id]) as link,
        unnest([1, 2, 3]) as certainty
    from calls
    where tool_name in ('Agent', 'Task', 'Skill', 'Workflow') or started_agent_id is not null or workflow_run_id is not null
),

-- A thread names its call, or the call's result names the thread or its workflow.
spawns as (
    select
        threads.thread_key,
        arg_min({
            'thread_key': calls.thread_key, 'request_key': request_key, 'tool_use_id': tool_use_id,
            'subagent_type': subagent_type, 'description': description, 'is_background': is_background,
            'is_async': is_async, 'result_chars': result_chars, 'result_bytes': result_bytes
        }, (certainty, called_at, tool_use_id)) as call
    from (
        select thread_key, session_key, unnest([parent_call_id, agent_id, workflow_run_id]) as link from sighted_threads
    ) as threads
    join starting_calls as calls using (session_key, link)
    where calls.thread_key <> threads.thread_key
    group by threads.thread_key
),

parented as materialized (
    select threads.* replace (coalesce(threads.parent_agent_id, caller.agent_id) as parent_agent_id), call
    from sighted_threads as threads
    left join spawns using (thread_key)
    left join sighted_threads as caller on caller.thread_key = call.thread_key
),

-- The cap ends a cycle, which only a damaged meta.json could make.
ancestry as (
    select thread_key, session_key, agent_id as top_agent_id, parent_agent_id, 1 as levels
    from parented
    where parent_agent_id is not null
    union all
    select ancestry.thread_key, ancestry.session_key, ancestry.parent_agent_id, parent.parent_agent_id, levels + 1
    from ancestry
    left join parented as parent on parent.session_key = ancestry.session_key and parent.agent_id = ancestry.parent_agent_id
    where ancestry.parent_agent_id is not null and levels < 32
),

tops as (
    select thread_key, max(levels) as levels, arg_max(top_agent_id, levels) as top_agent_id
    from ancestry
    group by thread_key
),

instructed as (
    select thread_key, true as has_instructions
    from owned_events join (from steps where not is_response) on key = event_key
    where kind = 'instructions' and requests_so_far = 0
    group by thread_key
),

-- A fork of a fork repeats several threads, and comes from the last of them.
-- It has the instructions of the last that recorded any, or else of the first.
origins as (
    select
        claims.thread_key,
        arg_max(owner_key, (logged_at, owner_key)) as forked_from_key,
        coalesce(
            arg_max(owner_key, (logged_at, owner_key)) filter (has_instructions),
            arg_min(owner_key, (logged_at, owner_key))
        ) as instructed_by_key
    from claims
    left join instructed on instructed.thread_key = owner_key
    where claims.thread_key <> owner_key and is_history
    group by claims.thread_key
),

reports as (
    select session_key, name as agent_id, sum(chars)::bigint as chars, sum(bytes)::bigint as bytes
    from owned_events
    where kind = 'report'
    group by all
),

own_lines as (
    select thread_key, min(logged_at) as started_at, bool_or(is_warmup) as is_warmup
    from (
        select thread_key, requested_at as logged_at, false as is_warmup from responses
        union all
        select thread_key, logged_at, kind = 'warmup' from owned_events where kind not in ('title', 'cost_state')
    )
    group by thread_key
)

select
    thread_key, session_key, session_id, agent_id,
    if(agent_id is null, 'main', coalesce(agent_type, call.subagent_type, 'unknown')) as agent_type,
    agent_name, parent_agent_id,
    coalesce(tops.top_agent_id, agent_id) as top_agent_id,
    if(agent_id is null, 0, coalesce(depth, levels, 1))::integer as depth,
    coalesce(description, call.description) as description,
    coalesce(parent_call_id, call.tool_use_id) as parent_call_id,
    call.request_key as parent_request_key,
    workflow_run_id,
    parented.is_fork or origins.forked_from_key is not null or copied_from is not null as is_fork,
    coalesce(is_warmup, false) as is_warmup,
    agent_id is not null and coalesce(request_shape = 'background', call.is_background, false) as is_background,
    -- A workflow's one result is not the report of any of its agents.
    if(call.is_async or workflow_run_id is not null, reports.chars, coalesce(call.result_chars, reports.chars)) as report_chars,
    if(call.is_async or workflow_run_id is not null, reports.bytes, coalesce(call.result_bytes, reports.bytes)) as report_bytes,
    origins.forked_from_key, copied_from,
    if(has_instructions, null, instructed_by_key) as instructed_by_key,
    -- A fork's first lines bear the times of the thread that it copies.
    if(origins.forked_from_key is null and copied_from is null, least(started_at, first_line_at), coalesce(started_at, first_line_at)) as started_at,
    ended_at, machine, folder, cwd, client_version, entrypoint, team_name
from parented
left join tops using (thread_key)
left join origins using (thread_key)
left join instructed using (thread_key)
left join own_lines using (thread_key)
left join reports using (session_key, agent_id);
