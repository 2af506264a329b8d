-- One row per line of the few responses that are logged in more than one place.
-- A response's home is the first file of the thread that paid.
create temp table scattered_lines as
with scattered as (
    select response_key
    from usage
    group by response_key
    having min(thread_key) <> max(thread_key) or min(version_at) <> max(version_at)
        or bool_or(is_wrapped or is_copy or is_provisional)
)

select
    row_id,
    rank() over (partition by response_key order by lost.key is not null, is_wrapped or is_copy, version_at, usage.thread_key) > 1 as is_away,
    row_number() over (partition by response_key, line_key order by output_tokens desc, input_tokens desc, version_at, position) > 1 as is_repeat
from usage
semi join scattered using (response_key)
left join lost_claims as lost on lost.key = usage.response_key and lost.thread_key = usage.thread_key;

-- One row per response. It is logged once per content block, and only the line
-- with most output has its final usage. That line may be in any copy.
create temp table responses as
with lines as (
    select
        *,
        is_away is not true as is_home,
        if(is_repeat, 0, 1) as weight,
        -- Most output first; the rest breaks ties. A number is much quicker than a struct.
        output_tokens * 8388608 + has_stop_reason::bigint * 4194304
            + (input_tokens + cache_write_tokens + cache_read_tokens > 0)::bigint * 2097152
            + is_home::bigint * 1048576 + position % 1048576 as fullness
    from usage
    left join scattered_lines using (row_id)
),

gathered as (
    select
        response_key,
        arg_max(row_id, fullness) as row_id,
        bool_or(has_stop_reason) as is_output_final,
        min(if(is_home, session_key, null)) as session_key,
        min(if(is_home, thread_key, null)) as thread_key,
        min(if(is_home, version_at, null)) as version_at,
        min(if(is_home, position, null)) as position,
        min(if(is_home, logged_at, null)) as requested_at,
        max(logged_at) as ended_at,
        -- What other ways of counting would make of it.
        sum(weight)::bigint as line_count,
        sum(weight * columns('.*_tokens$'))::bigint as 'summed_\0',
        arg_min(output_tokens, if(is_home, position, null)) as first_output_tokens
    from lines
    group by response_key
),

results as (
    select request_key as response_key, max(returned_at) as results_at, sum(web_searches)::bigint as tool_searches
    from calls
    group by request_key
)

from gathered
left join results using (response_key);
