-- One row per response. It is logged once per content block, and only the line
-- with most output has its final usage. That line may be in any copy; the
-- response's place is in the thread that paid.
create temp table responses as
with lines as (
    select usage.*, coalesce(claims.owner_key = usage.thread_key, true) as is_own
    from response_facts('usage') as usage
    left join claims on claims.key = usage.response_key and claims.thread_key = usage.thread_key
),

gathered as (
    select
        response_key,
        arg_max(row_id, (
            output_tokens, has_stop_reason, input_tokens + cache_write_tokens + cache_read_tokens,
            is_own and not is_copy, -epoch_us(version_at), position
        )) as row_id,
        bool_or(has_stop_reason) as is_output_final,
        any_value(session_key) filter (is_own) as session_key,
        any_value(thread_key) filter (is_own) as thread_key,
        min({'is_second_hand': is_wrapped or is_copy, 'version_at': version_at, 'position': position}) filter (is_own) as place,
        min(logged_at) filter (is_own) as requested_at,
        max(logged_at) filter (is_own) as ended_at
    from lines
    group by response_key
),

-- What other ways of counting would make of it. A line counts once, however
-- many files or versions of a file hold it.
line_totals as (
    select
        response_key,
        count(*) as line_count,
        sum(columns('.*_tokens$'))::bigint as 'summed_\0',
        arg_min(output_tokens, (logged_at, position, output_tokens)) as first_output_tokens
    from (
        select
            response_key, min(logged_at) as logged_at, min(position) as position,
            max(columns('^(input|cache_write|cache_write_1h|cache_read|output)_tokens$'))
        from lines
        group by response_key, line_key
    )
    group by response_key
),

results as (
    select request_key as response_key, max(returned_at) as results_at, sum(web_searches)::bigint as tool_searches
    from calls
    group by request_key
)

select
    gathered.* exclude (place), place.version_at, place.position, results_at, tool_searches,
    line_totals.* exclude (response_key)
from gathered
join line_totals using (response_key)
left join results using (response_key);
