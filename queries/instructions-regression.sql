-- How many start-up tokens does each character of CLAUDE.md cost?
--
-- A least-squares line through the start-up tokens of runs against the size of the
-- instruction files that they loaded, for each agent type and model. The slope is
-- tokens per character (or byte), and the intercept is start-up with no files.
--
-- Projects differ in more than their files, so sizes are compared within each. Only
-- where no project's size varied enough is the line drawn across projects, and marked.
--
-- The 95% interval allows for runs of one session being alike. Forks, and runs
-- whose size is unknown, are left out. Anything else that changed together with
-- the size, such as the tools, ends up in the slope: see context-changes.
-- The table's interval is the slope's, or with --predict the prediction's.
--
-- topic: context
-- param unit choice(chars, bytes) = chars: what size is measured in
-- param predict integer: add the mean start-up to expect at this `size`
-- show: agent_type, model, n, slope, predicted_tokens, finding, r_squared, intercept
-- drop: intercept
-- label n: Runs
-- label slope_low: 95% from
-- label slope_high: to
-- label r_squared: r²
-- label predicted_tokens: Predicted
-- label predicted_low_tokens: 95% from
-- label predicted_high_tokens: to
-- label reason: No fit, since
-- label finding: 95% interval, or why no fit
-- empty: no run in this period has a known instruction size: transcripts record it from Claude Code 2.1.258 on,
--   and `cclake snapshot --git-history REPO` infers it for older ones
-- example: --predict 7500
-- example: --unit bytes --project shop
with runs as (
    select
        agent_type, model, project, session_id,
        if(getvariable('unit') = 'bytes', instruction_bytes, instruction_chars) as x,
        startup_tokens as y,
        instruction_source = 'inferred' as is_inferred
    from selected_threads()
    where is_fresh_start and x is not null
),

-- Moving each project to the common mean leaves only what varies within it.
points as (
    select {agent_type: agent_type, model: model, is_within: false} as series, session_id, x, y from runs
    union all
    select
        {agent_type: agent_type, model: model, is_within: true}, session_id,
        round(x - avg(x) over in_project + avg(x) over in_series, 6), y - avg(y) over in_project + avg(y) over in_series
    from runs
    window in_series as (partition by agent_type, model), in_project as (partition by agent_type, model, project)
),

fits as (
    select unnest(series), * exclude (series, x_min, x_max)
    from clustered_fit('points')
    -- No file takes tokens away, so such a line shows only how projects differ.
    where series.is_within or slope is null or slope_low > 0
    qualify row_number() over (partition by series.agent_type, series.model order by slope is null, series.is_within = (slope is not null) desc) = 1
),

sizes as (
    select agent_type, model, count(*) filter (is_inferred) as inferred_runs, min(x) as x_min, max(x) as x_max from runs group by all
)

select
    agent_type, model, n, sessions, inferred_runs,
    slope, intercept, slope_low, slope_high, r_squared,
    x_min::bigint as smallest_size, x_max::bigint as largest_size,
    intercept + slope * getvariable('predict') as predicted_tokens,
    predicted_tokens - fit_margin(errors, getvariable('predict')) as predicted_low_tokens,
    predicted_tokens + fit_margin(errors, getvariable('predict')) as predicted_high_tokens,
    why as reason,
    coalesce(
        why,
        format('{:,} to {:,}', predicted_low_tokens::bigint, predicted_high_tokens::bigint),
        format('{:.3f} to {:.3f}', slope_low, slope_high)
    ) || if(slope is not null and not is_within, ', across projects', '') as finding,
    is_within as is_within_projects
from (
    select *, if(x_max = 0, 'it loads no files', reason || if(is_within, ' within projects', '')) as why
    from fits join sizes using (agent_type, model)
)
where if(getvariable('predict') < 0, error('--predict takes a size of zero or more'), true)
order by slope is null, n desc, agent_type, model;
