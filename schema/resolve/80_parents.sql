-- One row per thread, with the tool call that started it, if any, and its parent agent.
create temp table parented_threads as
with starting_calls as (
    select
        *,
        unnest([tool_use_id, started_agent_id, workflow_run_id]) as link,
        unnest([1, 2, 3]) as preference
    from calls
    where tool_name in ('Agent', 'Task', 'Skill', 'Workflow') or started_agent_id is not null or workflow_run_id is not null
),

thread_links as (
    select thread_key, session_key, unnest([parent_call_id, agent_id, workflow_run_id]) as link
    from thread_details
),

-- The thread's meta.json names the call, or else the call's result names the thread or its workflow.
spawns as (
    select
        thread_links.thread_key,
        arg_min({
            'thread_key': calls.thread_key, 'request_key': request_key, 'tool_use_id': tool_use_id,
            'subagent_type': subagent_type, 'description': description, 'is_background': is_background,
            'is_async': is_async, 'result_chars': result_chars, 'result_bytes': result_bytes
        }, (preference, called_at, tool_use_id)) as call
    from thread_links
    join starting_calls as calls using (session_key, link)
    where calls.thread_key <> thread_links.thread_key
    group by thread_links.thread_key
)

select threads.* replace (coalesce(threads.parent_agent_id, caller.agent_id) as parent_agent_id), call
from thread_details as threads
left join spawns using (thread_key)
left join thread_details as caller on caller.thread_key = call.thread_key;
