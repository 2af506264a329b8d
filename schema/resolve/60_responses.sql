-- One row per response. It is logged once per content block, and only the line
-- with most output has its final usage. That line may be in any copy.
create temp table responses as
with lines as (
    select
        *,
        is_elsewhere is not true as is_original,
        if(is_repeat, 0, 1) as weight,
        -- A sort key: output, then stop reason, input, originality and position. It is
        -- packed into one number because arg_max is much slower on a struct.
        output_tokens * 8388608 + has_stop_reason::bigint * 4194304
            + (input_tokens + cache_write_tokens + cache_read_tokens > 0)::bigint * 2097152
            + is_original::bigint * 1048576 + position % 1048576 as completeness
    from usage
    left join repeated_lines using (row_id)
),

grouped as (
    select
        response_key,
        arg_max(row_id, completeness) as row_id,
        -- A stream that dropped has a made-up stop reason, unless another line has more output.
        bool_or(has_stop_reason) and max(output_tokens) > max(if(is_cut_off, output_tokens, -1)) as is_output_final,
        bool_or(is_model_call) as is_model_call,
        min(if(is_original, session_key, null)) as session_key,
        min(if(is_original, thread_key, null)) as thread_key,
        min(if(is_original, version_at, null)) as version_at,
        min(if(is_original, position, null)) as position,
        min(if(is_original, logged_at, null)) as requested_at,
        max(logged_at) as ended_at,
        sum(weight * thinking_bytes)::bigint as thinking_bytes,
        sum(weight * reply_bytes)::bigint as reply_bytes,
        max(if(lines.thinking_bytes > 0, line_key, null)) as thinking_key,
        max(if(lines.reply_bytes > 0, line_key, null)) as reply_key,
        -- For the query counting-methods: what summing all lines, or taking the first, would give.
        sum(weight)::bigint as line_count,
        sum(weight * columns('.*_tokens$'))::bigint as 'summed_\0',
        arg_min(output_tokens, if(is_original, position, null)) as first_output_tokens
    from lines
    group by response_key
),

results as (
    select request_key as response_key, max(returned_at) as results_at, sum(web_searches)::bigint as tool_searches
    from calls
    group by request_key
)

from grouped
left join results using (response_key);
