-- Which way of doing the same task cost least?
--
-- Each session counts with its subagents and teammates, and is held against the
-- first. Minutes run from its first prompt to its last response. The ratio of a
-- class of token is that of its cost. No ratio rests on a request without a price.
--
-- One trial says little, as the same task can cost twice as much the next time.
-- --group takes repeated trials: each figure is then their median, with the least
-- and the most cost and time. Groups come after any single sessions.
--
-- topic: sessions
-- param session text...: a session to compare, by its `id` or prefix
-- param group text...: trials of one way of working, as `LABEL=ID,ID`
-- layout: transposed
-- show: label, trials, threads, requests, input_tokens, cache_write_tokens, cache_read_tokens, output_tokens,
--   minutes, minutes_min, minutes_max, cost_usd, cost_min_usd, cost_max_usd,
--   cost_ratio, input_ratio, cache_write_ratio, cache_read_ratio, output_ratio
-- label minutes_min: Least minutes
-- label minutes_max: Most minutes
-- label cost_min_usd: Least cost
-- label cost_max_usd: Most cost
-- narrows: always
-- empty: these sessions have no requests that the filters select
-- example: --session 3f2a --session 9c1b --session d07e
-- example: --group solo=3f2a,51c8,e6a0 --group team=9c1b,d07e,27f4
with groups as (
    select
        unnest(getvariable('group')::varchar[]) as text,
        generate_subscripts(getvariable('group')::varchar[], 1) as place,
        if(
            regexp_matches(text, '^[^=]+=.*[^,\s]'), trim(split_part(text, '=', 1)),
            error('--group ' || text || ' lacks a part: write LABEL=ID,ID')
        ) as label
),

asked as (
    select null as label, generate_subscripts(session_prefixes(), 1) as place, unnest(session_prefixes()) as prefix
    union all
    select label, min(place) over (partition by label), unnest(split_ids(text[strpos(text, '=') + 1:])) from groups
),

prefixes as (
    select if(count(*) = 0, error('name what to compare: --session ID --session ID, or --group LABEL=ID,ID'), list(prefix)) from asked
),

members as (
    select distinct label, place, named_session_id, session_key
    from asked join named_sessions((from prefixes)) using (prefix)
),

trials as (
    select
        label, place, named_session_id,
        count(distinct thread_key) as threads,
        count(request_key) as requests,
        count(request_key) - count(cost_usd) as unpriced_requests,
        coalesce(sum(columns('^(input|cache_write|cache_read|output)_tokens$')), 0),
        (epoch(max(ended_at)) - epoch(min(coalesce(prompted_at, requested_at)))) / 60 as minutes,
        if(count(request_key) = 0, 0, sum(columns('^(input|cache_write|cache_read|output|cost)_usd$')))
    from members left join selected_requests_of_any_session() using (session_key)
    group by label, place, named_session_id
),

ways as (
    select
        label is not null as is_group, place,
        coalesce(label, min(named_session_id)[:8]) as label,
        if(label is null, min(named_session_id), null) as session_id,
        if(label is null, null, count(*)) as trials,
        median(columns('^(threads|requests|minutes|.*_tokens|.*_usd)$')),
        sum(unpriced_requests) as unpriced_requests,
        if(label is null, null, min(minutes)) as minutes_min,
        if(label is null, null, max(minutes)) as minutes_max,
        if(label is null, null, min(cost_usd)) as cost_min_usd,
        if(label is null, null, max(cost_usd)) as cost_max_usd
    from trials
    group by trials.label, place
),

baseline as (
    from ways order by is_group, place limit 1
),

paired as (
    select ways.*, if(ways.unpriced_requests + baseline.unpriced_requests = 0, baseline, null) as base
    from ways, baseline
)

select
    * exclude (is_group, place, base),
    cost_usd / nullif(base.cost_usd, 0) as cost_ratio,
    input_usd / nullif(base.input_usd, 0) as input_ratio,
    cache_write_usd / nullif(base.cache_write_usd, 0) as cache_write_ratio,
    cache_read_usd / nullif(base.cache_read_usd, 0) as cache_read_ratio,
    output_usd / nullif(base.output_usd, 0) as output_ratio
from paired
qualify max(requests) over () > 0
order by is_group, place;
