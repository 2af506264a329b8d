-- On which days did start-up step, and what changed then?
--
-- For each project and agent type, the middle run of a day stands for that day,
-- without its brief. A step is a change from the previous such day that also holds
-- between the three days before and the three from it on, so that one odd day is
-- none. Slow growth is no step: see startup-trend.
--
-- What changed is read from the two runs, in estimated tokens. That a client or a
-- model changed on the same day does not prove it the cause.
--
-- topic: context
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
        project, agent_type, thread_key, model, client_version, first_requested_at::date as day,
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

neighbours as (
    select
        days as after,
        lag(days) over by_day as before,
        level_tokens - lag(level_tokens) over by_day as step_tokens,
        median(level_tokens) over (by_day rows between current row and 2 following)
            - median(level_tokens) over (by_day rows between 3 preceding and 1 preceding) as lasting_tokens,
        greatest(getvariable('min_tokens'), getvariable('min_share') * lag(level_tokens) over by_day) as least_tokens
    from days
    window by_day as (partition by project, agent_type order by day)
),

steps as (
    select *, after.thread_key as step_key
    from neighbours
    where abs(step_tokens) >= least_tokens and sign(step_tokens) * lasting_tokens >= least_tokens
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
        if(before.model <> after.model, before.model || ' → ' || after.model, null),
        if(before.client_version <> after.client_version, 'client ' || before.client_version || ' → ' || after.client_version, null)
    ), ''), 'nothing that is recorded') as what_changed
from steps
left join changed_files using (step_key)
order by after.day, after.project, after.agent_type;
