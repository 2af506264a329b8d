-- One row per session and model, with the client's own tokens and dollars for it, less
-- what a fork inherited and the fees for searches. Those of a client that guessed are left out.
create view _client_model_totals as
with entries as (
    select
        session_key, recorded_at, resumed_at, sign,
        unnest(from_json(detail, '[{
            "raw_model": "varchar", "input_tokens": "double", "cache_write_tokens": "double", "cache_write_1h_tokens": "double",
            "cache_read_tokens": "double", "output_tokens": "double", "web_searches": "double", "cost_usd": "double", "is_guess": "boolean"
        }]'), recursive := true)
    from (select session_key, recorded_at, resumed_at, unnest([detail, inherited_detail]) as detail, unnest([1, -1]) as sign from _client_totals)
)

select
    session_key, recorded_at, resumed_at, normalized_model(raw_model) as model,
    sum(sign * columns('_tokens$')),
    sum(sign * (cost_usd - _search_usd(web_searches))) as client_usd
from entries
group by session_key, recorded_at, resumed_at, model
having not bool_or(is_guess) and sum(sign * (cost_usd - _search_usd(web_searches))) > 1e-9;

-- The rows of _client_model_totals, each with what the logged requests say of how it
-- was priced. `tokens` has the five classes in the order of `prices`.
create view _billed_totals as
select
    session_key, model, recorded_at, resumed_at, client_usd,
    -- A client that does not split its cache writes by lifetime has at least those that are logged.
    least(greatest(totals.cache_write_1h_tokens, sum(r.cache_write_1h_tokens)::double), cache_write_tokens) as long_lived_tokens,
    [totals.input_tokens, cache_write_tokens - long_lived_tokens, long_lived_tokens, totals.cache_read_tokens, totals.output_tokens] as tokens,
    min(_priced_speed(speed)) as speed,
    min(_price_factor(inference_geo, service_tier)) as factor,
    count(distinct (_priced_speed(r.speed), _price_factor(inference_geo, service_tier))) = 1 as has_one_tariff,
    max(context_tokens) as peak_context_tokens,
    min(requested_at) as first_requested_at,
    max(requested_at) as last_requested_at
from _client_model_totals as totals
join _requests as r using (session_key, model)
where requested_at < coalesce(resumed_at, 'infinity')
group by
    session_key, model, recorded_at, resumed_at, client_usd,
    totals.input_tokens, cache_write_tokens, totals.cache_write_1h_tokens, totals.cache_read_tokens, totals.output_tokens;
