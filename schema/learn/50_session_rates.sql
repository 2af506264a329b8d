delete from _session_rates;

-- A finished session needs no proof: the proven rates, or else the usual ratios, are
-- scaled until the client's tokens come to the client's dollars. Within a session,
-- fast mode is taken to cost double.
insert into _session_rates by name
with shaped as (
    select *, coalesce(proven, _usual_ratios()) as shape
    from _unlisted_totals
    left join (select model, arg_max(rates, speed) as proven from _proven_rates group by model) using (model)
),

logged as (
    select
        session_key, model,
        _price_factor(inference_geo, service_tier) * if(r.speed = 'fast', 2, 1) as surcharge,
        list_dot_product(shape, [input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens, output_tokens]::double[]) as weight
    from shaped
    join _requests as r using (session_key, model)
    where requested_at < coalesce(resumed_at, 'infinity')
),

surcharges as (
    select session_key, model, coalesce(sum(surcharge * weight) / nullif(sum(weight), 0), 1) as mean_surcharge
    from logged
    group by session_key, model
),

scaled as (
    select
        session_key, model, speeds.speed, coalesce(resumed_at, 'infinity') as until_at, shape,
        multiple * client_usd * 1e6 / nullif(list_dot_product(shape, tokens) * mean_surcharge, 0) as scale
    from shaped
    join surcharges using (session_key, model), (values ('standard', 1), ('fast', 2)) as speeds(speed, multiple)
)

select
    * exclude (shape, scale),
    scale * shape[1] as input, scale * shape[2] as cache_write_5m, scale * shape[3] as cache_write_1h,
    scale * shape[4] as cache_read, scale * shape[5] as output
from scaled;
