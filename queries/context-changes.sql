-- On which days did start-up step, and what changed then?
--
-- These are the steps in start-up that `changes` finds, project by project, with
-- the parts that moved. The middle run of a day stands for that day, without its
-- brief. One odd day is no step, and neither is slow growth: see startup-trend.
--
-- What changed is read from the two runs, in estimated tokens. That a client or a
-- model changed on the same day does not prove it the cause.
--
-- topic: changes
-- param min_tokens integer = 2000: the least step, in `tokens`
-- param min_share number = 0.1: the least step, as a `fraction` of start-up
-- show: day, project, agent_type, before_tokens, after_tokens, step_tokens, what_changed
-- drop: before_tokens, after_tokens
-- label before_tokens: Before
-- label after_tokens: After
-- label step_tokens: Step
-- empty: start-up did not step in this period
-- example: --project shop --min-tokens 1000
with runs as (
    select
        project, agent_type, thread_key, first_requested_at::date as day,
        columns('^(system_prompt|tools|instructions|skill_list|agent_list)_tokens$'),
        startup_tokens - coalesce(brief_tokens, 0) as level_tokens
    from selected_startups()
),

days as (
    select *, count(*) over same_day as runs
    from runs
    window same_day as (partition by project, agent_type, day)
    qualify row_number() over (same_day order by level_tokens, thread_key) = (count(*) over same_day + 1) // 2
),

sides as (
    select later as after, earlier as before, later.thread_key as step_key, later.level_tokens - earlier.level_tokens as step_tokens, causes
    from lasting_steps(least_startup := getvariable('min_share'), only_metric := 'startup_tokens') as found
    join days as later using (project, agent_type, day)
    join days as earlier on earlier.project = found.project and earlier.agent_type = found.agent_type and earlier.day = previous_day
),

steps as (
    from sides where abs(step_tokens) >= getvariable('min_tokens')
),

changed_files as (
    select step_key, arg_max(name, (abs(chars), name)) as name
    from (
        select step_key, regexp_extract(path, '[^/\\]*$') as name, sum(direction * chars) as chars
        from (select step_key, unnest([before.thread_key, after.thread_key]) as thread_key, unnest([-1, 1]) as direction from steps)
        join instruction_files using (thread_key)
        where is_startup
        group by all
    )
    where chars <> 0
    group by step_key
)

select
    after.day, after.project, after.agent_type, after.runs,
    before.level_tokens as before_tokens, after.level_tokens as after_tokens, step_tokens,
    before.day as previous_day,
    changed_files.name as instruction_file,
    after.instructions_tokens - before.instructions_tokens as instructions_change_tokens,
    coalesce(nullif(concat_ws(
        '; ',
        if(abs(instructions_change_tokens) >= 200, instruction_file || ' ' || signed_count(instructions_change_tokens), null),
        nullif(array_to_string(startup_changes(before, after, 200), '; '), ''),
        nullif(array_to_string(list_filter(causes, lambda cause: not ends_with(cause, ' characters')), '; '), '')
    ), ''), 'nothing that is recorded') as what_changed
from steps
left join changed_files using (step_key)
order by after.day, after.project, after.agent_type;
