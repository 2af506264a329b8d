-- What the status line needs of the catalog, as JSON. Every snapshot runs it, so it
-- sums only the sessions that may still be running. The variable client_models has
-- the model ids that the status line has been given.
with horizon as (
    -- In every time zone, today began after this.
    select to_timestamp(epoch(now()) - 26 * 3600) as began_at
),

latest_sessions as (
    select session_key, session_id, forked_from_session_id is not null as is_fork
    from _sessions, horizon
    qualify ended_at >= began_at or row_number() over (order by ended_at desc) <= 100
),

latest_requests as (
    select session_key, model, raw_model, provider, inference_geo, requested_at, cost_usd
    from _with_costs('_requests')
    semi join latest_sessions using (session_key)
),

-- Every time zone's midnight is on a quarter of an hour. All that is older is at 0.
quarters as (
    select
        session_key,
        if(requested_at < began_at, 0, epoch_ms(requested_at) // 900000 * 900) as began,
        sum(cost_usd) as cost_usd,
        bool_or(cost_usd is null) as is_floor
    from latest_requests, horizon
    group by all
),

spending as (
    select session_id, is_fork, list({'at': began, 'usd': cost_usd, 'is_floor': is_floor} order by began) as quarters
    from quarters
    join latest_sessions using (session_key)
    group by session_id, is_fork
),

-- Each way in which the client may name a model.
names as (
    select raw_model, any_value(model) as model, any_value(provider) as provider from latest_requests group by raw_model
    union
    select raw_model, normalized_model(raw_model), model_provider(raw_model) from unnest(getvariable('client_models')::varchar[]) as ids (raw_model)
    union
    select model, model, null from _rates
),

regions as (
    select model, arg_max(inference_geo, requested_at) as inference_geo from latest_requests group by model
),

rates as (
    select
        raw_model as model, speed = 'fast' as is_fast, context_over, context_up_to,
        if(isfinite(until_at), epoch(until_at)::bigint, null) as until,
        _price_factor(inference_geo, null) / 1e6 as factor,
        input * factor as input, cache_read * factor as cache_read,
        cache_write_5m * factor as cache_write_5m, cache_write_1h * factor as cache_write_1h
    from names
    left join regions using (model)
    join _rates on _rates.id = if(provider || names.model in (select id from _rates), provider || names.model, names.model)
    where until_at > now()
)

select json_object(
    'sessions', (select list(spending order by session_id) from spending),
    'rates', (select list(rates order by model, until, is_fast, context_over) from rates),
    'last_day', (select epoch_ms(max(requested_at)) // 86400000 * 86400 from latest_requests)
)::varchar;
