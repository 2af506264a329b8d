-- What does each stage of a routine cost?
--
-- A stage is a task that the main conversation gave to a subagent, known by its
-- description, with all the agents that it started in turn. Runs are the
-- top-level ones, and the nested share is the part of the stage's cost that the
-- others spent. A task without a description goes by its agent's type.
--
-- --stage gathers the tasks whose description holds a match, in any case. The
-- first that matches wins; `main` and `other` make up the rest. To price a stage
-- on another model, give its expression to `what-if --stage`.
--
-- topic: subagents
-- param stage text...: gather tasks into a stage, as `LABEL=REGEX`
-- param top integer = 20: the `number` of stages to list; the rest go into `other`
-- show: stage, runs, cost_per_run_usd, nested_share, cost_usd, cost_share
-- total: runs, cost_usd, cost_share
-- narrows: always
-- empty: no requests in this period
-- example: --project newsroom --since 30d
-- example: --stage 'collect=fetch|search' --stage 'check=verify|review'
with patterns as (
    select
        generate_subscripts(given, 1) as place,
        unnest(given) as text,
        trim(split_part(text, '=', 1)) as label,
        text[strpos(text, '=') + 1:] as pattern
    from (select getvariable('stage')::varchar[] as given)
),

by_task as (
    select
        task,
        count(*) filter (request_index = 1 and is_nested is not true) as runs,
        count(*) filter (request_index = 1 and is_nested) as nested_runs,
        sum(columns(lambda name: is_usage_column(name))),
        coalesce(sum(cost_usd) filter (is_nested), 0) as nested_usd
    from selected_usage() left join subagent_tasks() using (thread_key)
    group by task
),

labels as (
    select task, arg_min(label, place) as label
    from by_task, patterns
    where if(label = '' or pattern = '', error('--stage ' || text || ' lacks a part: write LABEL=REGEX'), is_task_match(task, pattern))
    group by task
),

staged as (
    select
        by_task.*,
        case
            when task is null then 'main'
            when getvariable('stage') is not null then coalesce(label, 'other')
            when row_number() over (order by task is null, cost_usd desc nulls last, task) <= getvariable('top') then task
            else 'other'
        end as stage
    from by_task left join labels using (task)
),

totals as (
    select stage, sum(columns(* exclude (stage, task))) from staged group by stage
)

select
    * replace (if(cost_usd is null, null, nested_usd) as nested_usd),
    if(unpriced_requests = 0, cost_usd / nullif(runs, 0), null) as cost_per_run_usd,
    priced_share(cost_usd, sum(cost_usd) over ()) as cost_share,
    if(stage = 'main', null, priced_share(nested_usd, cost_usd)) as nested_share
from totals
order by stage <> 'main', stage = 'other', cost_usd desc nulls last, stage;
