-- One row per lasting step in a metric of an agent type, within one project or across all. The
-- days of the filters select the steps, and what came before is still compared. Start-up must move
-- by the fraction `least_startup`, `not_before` is a further first day, and `only_metric` spares the work for the others.
-- docs/guide/changes.md gives the method and its error.
--
-- column day: The first active day at the new level.
-- column metric: `startup_tokens`, `rebuild_rate`, `cache_lifetime`, `output_tokens`, `result_tokens` or `tool_error_rate`.
-- column project: The project. Null for a step across all projects.
-- column before: The mean before it: tokens, a fraction, or seconds for the lifetime.
-- column after: The mean after it.
-- column causes: What changed on that day. Empty if nothing that is recorded did.
-- column cause: The causes in one text.
-- column change: The metric with both levels, in words.
-- column monthly_usd: US dollars that it adds to 30 days, at the recent volume of work. Null without a price.
-- column days: The active days at the new level that it was measured on, up to five.
-- column previous_day: The last active day at the old level.
-- column z: The evidence, in standard deviations.
-- column is_covered: Whether a row for all projects tells this step of one project better.
create macro lasting_steps(least_startup := 0.1, not_before := null::date, only_metric := null::varchar) as table
with _all_samples as materialized (from _samples(greatest(not_before, getvariable('since')::date))),

_lines as materialized (from _model_lines('_all_samples')),

-- Each sample is in the series of its project, and of all projects if there are several.
_scopes as (
    select agent_type, project, unnest(if(count(*) over (partition by agent_type) > 1, [project, null], [project])) as scope
    from (select distinct agent_type, project from _lines)
),

_sums as (
    select
        agent_type, project, metric, line, day, trials is not null as is_rate,
        count(*)::double as n, sum(_w) as w, sum(_w * y) as wy, sum(_w * y * y) as wyy, sum(_w * value) as wv, sum(usd_per_unit) as usd_per_unit
    from (select *, coalesce(trials, 1)::double as _w from _metrics('_all_samples'))
    join _lines using (project, agent_type, model)
    where metric = only_metric or only_metric is null
    group by all
),

_cells as materialized (
    select
        *, hash(agent_type, scope, metric) as series, hash(project, line) as stratum,
        dense_rank() over (order by series, day) as place
    from _sums join _scopes using (agent_type, project)
),

_calendar as materialized (
    select series, agent_type, scope, metric, is_rate, place, day, sum(usd_per_unit) as usd_per_unit
    from _cells
    group by all
),

_large as materialized (
    select
        hash(series, step_place) as step_key, _found.*, agent_type, scope, metric, day, previous_day
    from _possible_steps('_cells') as _found
    join (select *, place as step_place from _calendar) using (series, step_place)
    left join (select series, place + 1 as step_place, day as previous_day from _calendar) using (series, step_place)
    where case metric
        when 'startup_tokens' then typical_ratio >= 1 + least_startup
        when 'cache_lifetime' then typical_ratio >= sqrt(3600 / 300)
        when 'output_tokens' then typical_ratio >= 1.25
        when 'result_tokens' then typical_ratio >= 1.25
        else abs(after - before) >= 0.02 and greatest(after, before) >= 1.5 * least(after, before)
    end
    qualify row_number() over (partition by step_key order by z desc, days) = 1
),

_near_days as materialized (
    select step_key, place - step_place as shift, previous_day, agent_type, scope, day
    from (select step_key, series, step_place, previous_day from _large)
    join _calendar using (series)
    where shift between -3 and 2
),

_nearby as materialized (
    select step_key, shift, previous_day, thread_key, client_version, effort, model, replaced_model, first_day
    from _near_days
    join _all_samples using (agent_type, day)
    join _lines using (project, agent_type, model)
    where scope is null or scope = project
),

-- The more places there are to look, the more evidence it takes: with many projects, or a release every day.
_chances as (
    select step_key, greatest(count(distinct client_version) / 2, 1) as releases from _nearby group by step_key
),

_busy_projects as (
    select agent_type, count(distinct (project, day)) / count(distinct day) as projects from _all_samples group by agent_type
),

-- Few days have a cause, so one that does needs less evidence, and is preferred to its neighbours.
-- A step of under three days is told only while it is new.
_credible as (
    select *, z * z + if(causes is null, 0, 8) as score
    from _large
    join _chances using (step_key)
    join _busy_projects using (agent_type)
    left join _step_causes('_nearby') using (step_key)
    where score >= 20.25 + if(days < 3, 8, 0) + 2 * ln(if(scope is null, 1, projects) * if(causes is null, 1, releases))
        and (days >= 3 or day > (select max(day) - 7 from _all_samples) and (days = 2 or causes is not null))
),

_located as materialized (
    from _credible
    qualify step_key = arg_max(step_key, (score, step_place)) over (partition by series, direction order by step_place range between 2 preceding and 2 following)
),

-- A step in one project also moves all projects, and the other way round. The stronger evidence decides.
_overlaps as (
    select _all.step_key as all_key, _one.step_key as one_key, _all.score > max(_one.score) over (partition by _all.step_key) + 1e-6 as is_of_all
    from _located as _all
    join _located as _one using (agent_type, metric, direction)
    where _all.scope is null and _one.scope is not null and _one.previous_day < _all.day + 3 and _one.day > _all.previous_day - 3
),

_volumes as (
    select step_key, 30 * sum(usd_per_unit) / greatest(max(_calendar.day) - min(_calendar.day) + 1, 7) as monthly_usd_per_unit
    from _located join _calendar using (series)
    where _calendar.day between _located.day - 21 and _located.day + 6
    group by step_key
)

select
    day, metric, scope as project, agent_type,
    if(metric = 'cache_lifetime', if(direction > 0, 300, 3600), before) as before,
    if(metric = 'cache_lifetime', if(direction > 0, 3600, 300), after) as after,
    coalesce(causes, []) as causes,
    case
        when causes is null then 'nothing that is recorded'
        when len(causes) = 1 then causes[1]
        else 'several: ' || array_to_string(causes, '; ')
    end as cause,
    case metric
        when 'startup_tokens' then format('Start-up {:,} → {:,} tokens', before::bigint, after::bigint)
        when 'rebuild_rate' then format('Cache rebuilds {:.1f}% → {:.1f}%', 100 * before, 100 * after)
        when 'cache_lifetime' then if(direction > 0, 'Cache lifetime 5m → 1h', 'Cache lifetime 1h → 5m')
        when 'output_tokens' then format('Output {:,} → {:,} tokens', before::bigint, after::bigint)
        when 'result_tokens' then format('Tool results {:,} → {:,} tokens', before::bigint, after::bigint)
        when 'tool_error_rate' then format('Tool errors {:.1f}% → {:.1f}%', 100 * before, 100 * after)
    end as change,
    if(metric = 'cache_lifetime', direction * (3600 - 300), after - before) * monthly_usd_per_unit as monthly_usd,
    days, previous_day, z,
    step_key in (select one_key from _overlaps where is_of_all) as is_covered
from _located
join _volumes using (step_key)
where step_key not in (select all_key from _overlaps where not is_of_all)
    and is_within_days(start_of_day(day)) and (day < not_before) is not true;

-- One row per step that made the work dearer in the seven days up to the last selected request, the dearest first.
create macro fresh_regressions() as table
with _fresh as materialized (select max(requested_at)::date - 6 as first_day from selected_requests())

from lasting_steps(not_before := (from _fresh))
where not is_covered and monthly_usd > 0
order by monthly_usd desc, day, project, agent_type, metric;
