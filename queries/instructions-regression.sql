-- How many start-up tokens does each character of CLAUDE.md cost?
--
-- A least-squares line through the start-up tokens of runs against the size of the
-- instruction files that they loaded, for each agent type and model. The slope is
-- tokens per character (or byte), and the intercept is start-up with no files.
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
with points as (
    select
        struct_pack(agent_type, model) as series,
        session_id,
        if(getvariable('unit') = 'bytes', instruction_bytes, instruction_chars) as x,
        startup_tokens as y,
        instruction_source = 'inferred' as is_inferred
    from selected_threads()
    where is_fresh_start
),

inferred as (
    select series, count(*) filter (is_inferred) as inferred_runs from points group by series
)

select
    series.agent_type, series.model, n, sessions, inferred_runs,
    slope, intercept, slope_low, slope_high, r_squared,
    x_min::bigint as smallest_size, x_max::bigint as largest_size,
    intercept + slope * getvariable('predict') as predicted_tokens,
    predicted_tokens - fit_margin(errors, getvariable('predict')) as predicted_low_tokens,
    predicted_tokens + fit_margin(errors, getvariable('predict')) as predicted_high_tokens,
    if(x_max = 0, 'it loads no files', reason) as reason,
    coalesce(
        if(x_max = 0, 'it loads no files', reason),
        format('{:,} to {:,}', predicted_low_tokens::bigint, predicted_high_tokens::bigint),
        format('{:.3f} to {:.3f}', slope_low, slope_high)
    ) as finding
from clustered_fit('points')
join inferred using (series)
where if(getvariable('predict') < 0, error('--predict takes a size of zero or more'), true)
order by slope is null, n desc, series;
