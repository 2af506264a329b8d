-- One row per line of the few responses that are logged in more than one place.
-- is_elsewhere marks a line outside the first file of the thread that paid, and
-- is_repeat each further copy of one line.
create temp table repeated_lines as
with repeated_responses as (
    select response_key
    from usage
    group by response_key
    having min(thread_key) <> max(thread_key) or min(version_at) <> max(version_at)
        or bool_or(is_wrapped or is_copy or is_provisional)
)

select
    row_id,
    rank() over (partition by response_key order by copies.key is not null, is_wrapped or is_copy, version_at, usage.thread_key) > 1 as is_elsewhere,
    row_number() over (partition by response_key, line_key order by output_tokens desc, input_tokens desc, version_at, position) > 1 as is_repeat
from usage
semi join repeated_responses using (response_key)
left join copies on copies.key = usage.response_key and copies.thread_key = usage.thread_key;
