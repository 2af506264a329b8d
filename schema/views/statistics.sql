-- The 97.5th percentile of Student's t with `df` degrees of freedom, by Fisher's
-- expansion. It is within 0.001 from four degrees on.
create macro t_critical(df) as
1.959964 + 2.372271 / df + 2.822499 / df ** 2 + 2.555850 / df ** 3 + 1.589534 / df ** 4;

-- Least squares of y on x for each `series` of a table or CTE with the columns
-- series, session_id, x and y: `from clustered_fit('points')`. Points of one
-- session are not independent, so the 95% interval slope_low to slope_high comes
-- from leaving out one session at a time. It also gives n, sessions, x_min, x_max,
-- slope, intercept, r_squared, and the errors that fit_margin needs. With too
-- little data all but the first four are null, and `reason` says why.
create macro clustered_fit(points) as table
with _centred as (
    select
        series, session_id, x::double as x, y::double as y,
        avg(x) over (partition by series) as x_mean, avg(y) over (partition by series) as y_mean
    from query_table(points)
    where x is not null and y is not null
),

_session_sums as (
    select
        series, any_value(x_mean) as x_mean, any_value(y_mean) as y_mean,
        count(*) as n, min(x) as x_min, max(x) as x_max,
        sum(x - x_mean) as sx, sum(y - y_mean) as sy,
        sum((x - x_mean) ** 2) as sxx, sum((x - x_mean) * (y - y_mean)) as sxy, sum((y - y_mean) ** 2) as syy
    from _centred
    group by series, session_id
),

-- Sums are taken around the mean, by session. Leaving a session out is then one subtraction.
_without_each as (
    select
        *,
        sum(sxy) over whole / nullif(sum(sxx) over whole, 0) as whole_slope,
        nullif(sum(n) over whole - n, 0) as other_n,
        sum(sxx) over whole - sxx - sx * sx / other_n as other_sxx,
        other_sxx > 1e-9 * sum(sxx) over whole as others_vary,
        (sum(sxy) over whole - sxy - sx * sy / other_n) / nullif(other_sxx, 0) as other_slope,
        other_slope - whole_slope as slope_shift,
        (other_slope * sx - sy) / other_n as level_shift
    from _session_sums
    window whole as (partition by series)
),

_estimates as (
    select
        series, sum(n)::bigint as n, count(*) as sessions, min(x_min) as x_min, max(x_max) as x_max,
        case
            when min(x_min) = max(x_max) then 'the size never varied'
            when count(*) < 5 then 'fewer than five sessions'
            when not bool_and(others_vary) then 'the size differed in only one session'
        end as reason,
        any_value(x_mean) as x_mean, any_value(y_mean) as y_mean, any_value(whole_slope) as whole_slope,
        sum(sxy) ** 2 / nullif(sum(sxx) * sum(syy), 0) as explained,
        t_critical(greatest(count(*) - 1, 1)) ** 2 * (count(*) - 1) / count(*) as scale,
        {
            centre: any_value(x_mean), level: scale * sum(level_shift ** 2),
            joint: scale * sum(level_shift * slope_shift), slope: scale * sum(slope_shift ** 2)
        } as squared_margins
    from _without_each
    group by series
)

select
    series, n, sessions, x_min, x_max,
    if(reason is null, whole_slope, null) as slope,
    y_mean - slope * x_mean as intercept,
    if(reason is null, explained, null) as r_squared,
    if(reason is null, squared_margins, null) as errors,
    slope - sqrt(errors['slope']) as slope_low,
    slope + sqrt(errors['slope']) as slope_high,
    reason
from _estimates;

-- Half the width of the 95% interval of a fitted line's height at `x`, from the
-- column `errors` of clustered_fit. The interval is of the mean, not of one point.
create macro fit_margin(errors, x) as
sqrt(abs(errors['level'] + 2 * (x - errors['centre']) * errors['joint'] + (x - errors['centre']) ** 2 * errors['slope']));
