create macro _search_usd(searches) as searches * 0.01::double;

create macro _price_factor(inference_geo, service_tier) as
if(inference_geo = 'us', 1.1, 1)::double * if(service_tier = 'batch', 0.5, 1)::double;

create macro _priced_speed(speed) as if(speed = 'fast', 'fast', 'standard');

-- The lifetime in seconds of most of a request's cache writes. Null without any.
create macro _written_ttl(tokens_5m, tokens_1h) as
case when tokens_1h > tokens_5m then 3600 when tokens_5m > 0 then 300 end;

-- The rows of a table or CTE, given by name, with each class's price per token.
create macro _with_prices(usage) as table
with _keyed as (
    select
        * exclude (_no_provider, _no_session),
        -- columns() finds the optional column, or else only the null that stands in for it.
        coalesce(*columns('^(provider|_no_provider)$')) || model as _provider_id,
        coalesce(*columns('^(session_key|_no_session)$')) as _session_key,
        if(_provider_id in (select id from _rates), _provider_id, model) as _id,
        _priced_speed(speed) as _speed,
        _price_factor(inference_geo, service_tier) as _factor
    from (select *, null::varchar as _no_provider, null::bigint as _no_session from query_table(usage))
)

select
    _keyed.* exclude (_provider_id, _session_key, _id, _speed, _factor),
    coalesce(_own.input, _rates.input) * _factor / 1e6 as input_price,
    coalesce(_own.cache_write_5m, _rates.cache_write_5m) * _factor / 1e6 as cache_write_5m_price,
    coalesce(_own.cache_write_1h, _rates.cache_write_1h) * _factor / 1e6 as cache_write_1h_price,
    coalesce(_own.cache_read, _rates.cache_read) * _factor / 1e6 as cache_read_price,
    coalesce(_own.output, _rates.output) * _factor / 1e6 as output_price
from _keyed
left join _rates
    on _rates.id = _keyed._id and _rates.speed = _keyed._speed
    and _keyed.requested_at >= _rates.from_at and _keyed.requested_at < _rates.until_at
    and _keyed.context_tokens > _rates.context_over and _keyed.context_tokens <= _rates.context_up_to
left join _session_rates as _own
    on _own.session_key = if(_rates.source = 'learned', _keyed._session_key, null)
    and _own.model = _keyed.model and _own.speed = _keyed._speed and _keyed.requested_at < _own.until_at;

-- The rows of a table or CTE that has those prices, such as _requests, with their cost.
create macro _with_costs(usage) as table
select
    *,
    input_tokens * input_price as input_usd,
    cache_write_5m_tokens * cache_write_5m_price + cache_write_1h_tokens * cache_write_1h_price as cache_write_usd,
    cache_read_tokens * cache_read_price as cache_read_usd,
    output_tokens * output_price as output_usd,
    input_usd + cache_write_usd + cache_read_usd + output_usd + _search_usd(web_searches) as cost_usd
from query_table(usage);

-- The rows of a table or CTE, given by name, with their cost: `from priced('t')`.
-- It needs the columns model, speed, service_tier, inference_geo, requested_at,
-- context_tokens, web_searches and the five classes of token, as `requests` has
-- them. With provider it also finds the user's price for a provider's id, and with
-- session_key a session's own learned price. It adds input_usd, cache_write_usd,
-- cache_read_usd, output_usd and cost_usd, and each class's price per token as
-- input_price, cache_write_5m_price, cache_write_1h_price, cache_read_price and
-- output_price. All are null for a model without a price.
create macro priced(usage) as table
with _rated as (from _with_prices(usage))

from _with_costs('_rated');
