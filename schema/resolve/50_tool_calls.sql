-- One row per tool call, with its result, in the thread that paid for the
-- response that made it.
create temp table calls as
with originals as (
    select arg_min(row_id, (is_copy, version_at, position, thread_key)) as row_id
    from response_facts('tool_uses') as uses
    anti join (from claims where thread_key <> owner_key) as lost
        on lost.key = uses.response_key and lost.thread_key = uses.thread_key
    group by call_key
),

-- A gateway's ids recur, and then a call has the first result after it.
matches as (
    select uses.row_id, arg_min(results.row_id, (results.logged_at, -results.bytes)) as result_row_id
    from facts('tool_uses') as uses
    semi join originals using (row_id)
    left join facts('tool_results') as results
        on results.link_key = uses.link_key
        and results.logged_at >= if(uses.is_id_reusable, uses.logged_at, '-infinity')
    group by uses.row_id
)

select
    uses.session_key, uses.thread_key, uses.response_key as request_key, tool_use_id,
    tool_name, file_path, skill, subagent_type, description,
    uses.is_background or results.is_async as is_background,
    uses.logged_at as called_at,
    results.logged_at as returned_at,
    results.chars as result_chars,
    results.bytes as result_bytes,
    is_error, is_async, started_agent_id, workflow_run_id,
    if(tool_name = 'WebSearch', results.web_searches, 0) as web_searches
from response_facts('tool_uses') as uses
join matches using (row_id)
left join facts('tool_results') as results on results.row_id = matches.result_row_id;

create table _tool_calls as
select * exclude (is_async, web_searches, workflow_run_id) from calls;
