-- One row per assistant line whose message id a gateway made up, with the key
-- of its response. Such ids are reused, so a response is a run of lines with
-- the same id and input counts that no prompt interrupts.
create temp table gateway_lines as
with lines as (
    select distinct thread_key, version_at, position, line_key, run_key, logged_at, follows_prompt
    from thread_facts('usage')
    where message_key = 0
    -- Zeroed copies all look alike, so they go by their originals.
    qualify rank() over (partition by line_key order by input_tokens + cache_write_tokens + cache_read_tokens = 0, is_copy) = 1
),

steps as (
    from lines
    union all by name
    select thread_key, version_at, position
    from events
    where kind in ('prompt', 'warmup', 'nudge') and thread_key in (select thread_key from lines)
),

starts as (
    select *, follows_prompt or run_key is distinct from lag(run_key) over in_file as is_start
    from steps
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

-- A progress line or a trimmed file can hold just the end of a run. The copy
-- that reaches furthest back names the response.
reach as (
    select *, min(first_line) over (partition by line_key) as earliest from runs
),

widened as (
    select line_key, min(earliest) over (partition by first_line) as earliest from reach
)

select line_key, min(earliest).line as response_key
from widened
group by line_key;

-- The rows of `usage` or `tool_uses`, each with the response that it is part of.
create temp macro response_facts(name) as table
select f.*, coalesce(gateway_lines.response_key, nullif(f.message_key, 0), f.line_key) as response_key
from thread_facts(name) as f
left join gateway_lines using (line_key);

create temp view usage as from response_facts('usage');

create temp view tool_uses as from response_facts('tool_uses');
