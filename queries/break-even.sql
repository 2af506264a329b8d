-- How large must a task be before delegating it pays?
--
-- A subagent pays to write its start-up to the cache. In return its work is
-- written at the five-minute price, and main does not read it again in each
-- later request. Delegating wins once the work adds more tokens than this
-- multiple of the start-up:
--
--   5m write / (main's write - 5m write + later requests * cache read)
--
-- It follows from the model's latest prices alone, and takes both sides to use
-- that model. It leaves out the report, which counts against delegating, and
-- that a subagent reads a smaller context than main, which counts for it;
-- `delegations` has both. Where the archive has delegations, their median
-- start-up writes turn the multiple into tokens, and a row is added for the
-- median number of requests that followed one in its parent before a compaction.
--
-- topic: delegation
-- param model as priced_model text: take the prices of `MODEL` (default: your most used, else the newest Opus)
-- show: model, main_ttl, later_requests, startup_multiple, break_even_tokens, note
-- label main_ttl: Main's cache
-- label startup_multiple: Work to start-up
-- label break_even_tokens: Work tokens
-- empty: no model has a price
-- example: --model claude-opus-5-5
with uses as (
    select model, count(*) as requests from selected_requests() group by model
),

chosen as (
    from latest_prices()
    left join uses using (model)
    order by
        model = named_model(getvariable('priced_model')::varchar) desc, requests desc nulls last,
        family = 'opus' desc nulls last, released_on desc nulls last, model desc
    limit 1
),

own as (
    select median(cache_write_tokens) as startup_write_tokens, round(median(later_requests))::bigint as median_requests
    from requests
    semi join selected_delegations() using (thread_key)
    left join inlined_subagents() using (thread_key)
    where request_index = 1
),

cases as (
    select distinct unnest([0, 20, 50, median_requests]) as later_requests from own
),

margins as (
    select
        model, main_ttl, later_requests, cache_write_5m, startup_write_tokens,
        later_requests is not distinct from median_requests as is_own_median,
        if(main_ttl = '1h', cache_write_1h, cache_write_5m) - cache_write_5m + later_requests * cache_read as margin
    from cases
    cross join own
    cross join (values ('1h'), ('5m')) as lifetimes(main_ttl)
    cross join chosen
    where later_requests is not null
)

select
    model, main_ttl, later_requests,
    if(margin > 0, cache_write_5m / margin, null) as startup_multiple,
    startup_write_tokens,
    startup_multiple * startup_write_tokens as break_even_tokens,
    is_own_median,
    nullif(concat_ws(', ', if(is_own_median, 'your median', null), if(margin <= 0, 'never pays', null)), '') as note
from margins
order by main_ttl, later_requests;
