-- One row per tool call, with its result, in the thread that paid for the
-- response that made it.
create temp view calls as
with repeated_calls as (
    select call_key from tool_uses group by call_key having count(*) > 1
),

surplus as (
    select row_id
    from tool_uses as uses
    semi join repeated_calls using (call_key)
    left join lost_claims as lost on lost.key = uses.response_key and lost.thread_key = uses.thread_key
    qualify row_number() over (partition by call_key order by lost.key is not null, is_copy, version_at, position, uses.thread_key) > 1
),

-- Results have copies too. A gateway's ids recur, and then a call has the first
-- result after it.
ambiguous as (
    select link_key from tool_results group by link_key having count(*) > 1
    union
    select link_key from tool_uses where is_id_reusable
),

ambiguous_lines as materialized (
    select link_key, version_at, if(is_id_reusable, position, -1) as position, row_id, null as result_row_id
    from tool_uses semi join ambiguous using (link_key)
    union all
    select link_key, version_at, position, null, row_id from tool_results semi join ambiguous using (link_key)
),

in_same_file as (
    select
        link_key, version_at, row_id,
        last_value(result_row_id ignore nulls) over (
            partition by link_key, version_at order by position desc rows unbounded preceding
        ) as result_row_id
    from ambiguous_lines
    qualify row_id is not null
),

first_in_file as (
    select link_key, version_at, arg_min(result_row_id, position) as result_row_id
    from ambiguous_lines
    where result_row_id is not null
    group by link_key, version_at
),

choices as (
    select row_id, coalesce(any_value(own.result_row_id), arg_min(other.result_row_id, other.version_at)) as result_row_id
    from in_same_file as own
    left join first_in_file as other on other.link_key = own.link_key and other.version_at <> own.version_at
    group by row_id
),

-- The result of each call, as a row number where there was a choice, and else by link.
uses as (
    select * replace (coalesce(result_row_id, link_key) as link_key)
    from tool_uses
    anti join surplus using (row_id)
    left join choices using (row_id)
),

results as (
    select tool_results.* replace (if(ambiguous.link_key is null, tool_results.link_key, row_id) as link_key)
    from tool_results
    left join ambiguous on ambiguous.link_key = tool_results.link_key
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
    if(tool_name = 'WebSearch', web_searches, 0) as web_searches
from uses
left join results using (link_key);

insert into _tool_calls by name from calls;

-- A full run reads them back, and does not work them out again.
create or replace temp view calls as from _tool_calls;
