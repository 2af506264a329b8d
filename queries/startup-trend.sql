-- Is start-up getting larger?
--
-- Start-up is the context of a run's first request: system prompt, tools,
-- instruction files and the task. Forks are left out, since they begin with
-- another thread's history, and so are Warmup agents. Agent types and models have
-- baselines of their own, so split or filter by them before you read a trend.
--
-- Instruction size is the median over the runs in which it is known. Transcripts
-- from before Claude Code 2.1.258 do not record it. To see what made start-up
-- step, run context-changes.
--
-- topic: changes
-- param per choice(day, week) = day: a row for each day, or for each week from Monday
-- param by choice(agent-type, model): split each period
-- show: day, week, agent_type, model, runs, startup_tokens_min, startup_tokens_median, startup_tokens_max, instruction_chars_median, note
-- label startup_tokens_min: Least tokens
-- label startup_tokens_median: Median tokens
-- label startup_tokens_max: Most tokens
-- label instruction_chars_median: Instruction chars
-- label note: Instructions
-- empty: no run began in this period
-- example: --agent-type general-purpose --since 30d
-- example: --per week --by agent-type
with runs as (
    select first_requested_at::date as first_day, *
    from selected_threads()
    where is_fresh_start
)

select
    if(getvariable('per') = 'day', first_day, null) as day,
    if(getvariable('per') = 'week', date_trunc('week', first_day)::date, null) as week,
    if(getvariable('by') = 'agent-type', agent_type, null) as agent_type,
    if(getvariable('by') = 'model', model, null) as model,
    count(*) as runs,
    min(startup_tokens) as startup_tokens_min,
    median(startup_tokens) as startup_tokens_median,
    max(startup_tokens) as startup_tokens_max,
    count(instruction_chars) as runs_of_known_size,
    median(instruction_chars) as instruction_chars_median,
    median(instruction_bytes) as instruction_bytes_median,
    if(max(runs_of_known_size) over () = 0, 'not recorded', null) as note
from runs
group by 1, 2, 3, 4
order by 1, 2, 3, 4;
