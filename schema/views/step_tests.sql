-- Student's t as the normal deviate that is as unlikely, by Wallace's approximation.
create macro _normal_deviate(t, df) as sqrt((df - 0.5) * ln(1 + t * t / df));

-- The days on which a metric may have stepped. It takes a table or CTE, by name, with a row for each
-- day of a `series` and each `stratum` within it. `place` numbers the series' active days, and the other
-- columns are sums over samples: n, w (weights), wy, wyy and wv. y and the value v are those
-- of _metrics(). Each stratum is compared only with itself.
create macro _possible_steps(cells) as table
-- The short reach tells close steps apart, and the long one sees through noise.
with _offsets as (
    select days_before, unnest(range(-days_before, days_after)) as shift from (values (3, 3), (15, 5)) as _reaches(days_before, days_after)
),

_sides as (
    select series, is_rate, stratum, days_before, place - shift as step_place, shift >= 0 as is_after, sum(columns('^(n|w|wy|wyy|wv)$'))
    from query_table(cells), _offsets
    group by all
),

_strata as materialized (
    select
        series, _before.is_rate, stratum, days_before, step_place,
        _before.w * _after.w / (_before.w + _after.w) as information,
        _before.wy / _before.w as before_y, _after.wy / _after.w as after_y,
        _before.wv / _before.w as before_v, _after.wv / _after.w as after_v,
        _before.wyy - _before.wy * before_y + _after.wyy - _after.wy * after_y as squares,
        _before.n as before_n, _after.n as after_n, _before.w + _after.w as w, _before.wy + _after.wy as wy
    from (from _sides where not is_after) as _before
    join (from _sides where is_after) as _after using (series, stratum, days_before, step_place)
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
        series, days_before, step_place, shift, sum(_cell.w) as w,
        sum(_cell.wy - _cell.w * _strata.before_y) / sum(_cell.w) / any_value(_tested.after_y - _tested.before_y) as progress
    from _tested
    join _strata using (series, days_before, step_place)
    join (select *, place - shift as step_place from query_table(cells), _offsets) as _cell using (series, stratum, days_before, step_place)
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
