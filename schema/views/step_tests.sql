-- Student's t as the normal deviate that is as unlikely, by Wallace's approximation.
create macro _normal_deviate(t, df) as sqrt((df - 0.5) * ln(1 + t * t / df));

-- The days on which a metric may have stepped. It takes a table or CTE, by name, with a row for each
-- day of a `series` and each `stratum` within it. `place` numbers the series' active days in a row, and the other
-- columns are sums over samples: n, w (weights), wy, wyy and wv. y and the value v are those
-- of _metrics(). Each stratum is compared only with itself.
create macro _possible_steps(cells) as table
-- The short reach tells close steps apart, and the long one sees through noise.
with _reaches(days_before, days_after) as (values (3, 3), (15, 5)),

_offsets as (select days_before, unnest(range(-days_before, days_after)) as shift from _reaches),

-- Most of the work is here, so it leaves out a series that never moves.
_sides as (
    select
        series, stratum, days_before, place - shift as step_place,
        sum(if(shift < 0, columns('^(n|w|wy|wyy|wv)$'), 0)) as 'before_\0', sum(if(shift < 0, 0, columns('^(n|w|wy|wyy|wv)$'))) as 'after_\0'
    from query_table(cells)
    semi join (select series from query_table(cells) group by series having max(wy / w) > min(wy / w)) using (series), _offsets
    group by all
    having before_n > 0 and after_n > 0
),

_strata as materialized (
    select
        series, is_rate, stratum, days_before, step_place,
        before_w * after_w / (before_w + after_w) as information,
        before_wy / before_w as before_y, after_wy / after_w as after_y,
        before_wv / before_w as before_v, after_wv / after_w as after_v,
        before_wyy - before_wy * before_y + after_wyy - after_wy * after_y as squares,
        before_n, after_n, before_w + after_w as w, before_wy + after_wy as wy
    from _sides join (select distinct series, is_rate from query_table(cells)) using (series)
),

_pooled as (
    select
        series, is_rate, days_before, step_place, sum(information) as information, sum(after_n) as samples,
        weighted_avg(columns('^(before|after)_[yv]$'), _strata.information),
        sum(before_n + after_n - 2) as df,
        -- A rate varies at least as chance makes it, and anything else by a hundredth.
        if(is_rate, sum(wy) / sum(w) * (1 - sum(wy) / sum(w)), 1) as unit_variance,
        greatest(sum(squares) / df, if(is_rate, unit_variance, 1e-4)) as variance
    from _strata
    group by series, is_rate, days_before, step_place
    having df >= 3 and sum(before_n) >= 3 and samples >= 2 and unit_variance > 0
),

-- The arcsine makes the error of a rate the same at any level.
_tested as materialized (
    select
        *,
        if(is_rate, 2 * (asin(sqrt(least(after_y, 1))) - asin(sqrt(least(before_y, 1)))), after_y - before_y)
            * sqrt(information * unit_variance / variance) as t
    from _pooled
    where _normal_deviate(t, df) >= 3.2
),

-- Where each day lies between the old level, 0, and the new one, 1.
_days as (
    select
        series, days_before, step_place, place - step_place as shift, sum(_cell.w) as w,
        sum(_cell.wy - _cell.w * _strata.before_y) / sum(_cell.w) / any_value(_tested.after_y - _tested.before_y) as progress
    from _tested
    join _reaches using (days_before)
    join _strata using (series, days_before, step_place)
    join query_table(cells) as _cell using (series, stratum)
    where shift between -days_before and days_after - 1
    group by all
),

-- One odd day is no step, and neither is slow growth, which a line fits better.
_lasting as (
    select
        series, days_before, step_place, count(*) filter (shift >= 0) as days,
        sum(w * (progress - (shift >= 0)::integer) ** 2) / greatest(count(*) - 2, 1) as day_scatter
    from _days
    group by all
    having quantile_disc(progress, 0.34) filter (shift >= 0) > 0.4 and median(progress) filter (shift between -3 and -1) < 0.4
        and regr_r2(progress, (shift >= 0)::integer) > regr_r2(progress, shift) and count(*) filter (shift < 0) >= 2
)

select
    series, step_place, days, samples, before_v as before, after_v as after, exp(abs(after_y - before_y)) as typical_ratio, sign(t) as direction,
    -- Where whole days differ more than their samples explain, there is less evidence than it seems.
    _normal_deviate(t / sqrt(greatest(1, day_scatter * (after_y - before_y) ** 2 / variance / 1.5)), df) as z
from _tested join _lasting using (series, days_before, step_place)
where sign(after_v - before_v) = direction;
