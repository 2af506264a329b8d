-- One row per tool call, with its result, in the thread that paid for the
-- response that made it.
create temp view calls as
with repeated_calls as (
    select call_key from tool_uses group by call_key having count(*) > 1
),

extra_copies as (
    select row_id
    from tool_uses as uses
    semi join repeated_calls using (call_key)
    left join copies on copies.key = uses.response_key and copies.thread_key = uses.thread_key
    qualify row_number() over (partition by call_key order by copies.key is not null, is_copy, version_at, position, uses.thread_key) > 1
),

-- Where a result had to be chosen, its row number stands in for the link on both sides.
uses as (
    select * replace (coalesce(result_row_id, link_key) as link_key)
    from tool_uses
    anti join extra_copies using (row_id)
    left join chosen_results using (row_id)
),

results as (
    select tool_results.* replace (if(ambiguous.link_key is null, tool_results.link_key, row_id) as link_key)
    from tool_results
    left join ambiguous_links as ambiguous on ambiguous.link_key = tool_results.link_key
)

select
    uses.session_key, thread_key, response_key as request_key, tool_use_id,
    tool_name, file_path, skill, subagent_type, description,
    is_background or is_async as is_background,
    uses.logged_at as called_at,
    results.logged_at as returned_at,
    chars as result_chars,
    bytes as result_bytes,
    is_error, is_async, started_agent_id, workflow_run_id,
    if(tool_name = 'WebSearch', web_searches, 0) as web_searches,
    label, input_bytes, unsized_tokens,
    uses.line_key + uses.ordinal as input_key,
    uses.version_at as input_version_at,
    uses.position as input_position,
    results.line_key + results.ordinal as result_key,
    results.version_at as result_version_at,
    results.position as result_position
from uses
left join results using (link_key);

insert into _tool_calls by name from calls;

-- From here on a full build reads the stored rows, which is quicker than the view above.
create or replace temp view calls as from _tool_calls;
