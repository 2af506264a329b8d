-- One row per assistant line whose message id a gateway made up, with the key
-- of its response. Such ids are reused, so a response is a run of lines with
-- the same id and input counts that no prompt interrupts.
create temp table gateway_lines as
with lines as (
    select distinct
        thread_key, version_at, position, line_key, run_key, logged_at, follows_prompt,
        hash(input_tokens, cache_write_tokens, cache_read_tokens) as counts,
        output_tokens = 0 and not has_stop_reason as is_estimate
    from thread_facts('usage')
    where message_key = 0
    -- A fork can zero the usage of the lines that it copies, so prefer the originals.
    qualify rank() over (partition by line_key order by input_tokens + cache_write_tokens + cache_read_tokens = 0, is_copy) = 1
),

with_prompts as (
    from lines
    union all by name
    select thread_key, version_at, position
    from events
    where kind in ('prompt', 'warmup', 'nudge') and thread_key in (select thread_key from lines)
),

neighbours as (
    select
        *,
        follows_prompt or run_key is distinct from lag(run_key) over in_file as is_new_id,
        lead(follows_prompt, 1, true) over in_file is not false or run_key is distinct from lead(run_key) over in_file as is_last_of_id
    from with_prompts
    window in_file as (partition by thread_key, version_at order by position)
),

-- A line that may hold only an estimate of the input takes the counts of the next.
settled as (
    select * replace (first_value(if(is_estimate and not is_last_of_id, null, counts) ignore nulls) over from_here as counts)
    from neighbours
    window from_here as (partition by thread_key, version_at order by position rows between current row and unbounded following)
),

starts as (
    select *, is_new_id or counts <> lag(counts) over in_file as is_start
    from settled
    window in_file as (partition by thread_key, version_at order by position)
),

runs as (
    select
        line_key,
        last_value(if(is_start, {'at': logged_at, 'line': line_key}, null) ignore nulls) over in_file as first_line
    from starts
    where line_key is not null
    window in_file as (partition by thread_key, version_at order by position)
),

-- A progress line or a trimmed file can hold just the end of a run. So a response's
-- key is that of the earliest first line among all copies of the run.
by_line as (
    select *, min(first_line) over (partition by line_key) as earliest from runs
),

by_run as (
    select line_key, min(earliest) over (partition by first_line) as earliest from by_line
)

select line_key, min(earliest).line as response_key
from by_run
group by line_key;
