create macro _search_usd(searches) as searches * 0.01::double;

-- The rows of a table or CTE, given by name, with their cost: `from priced('t')`.
-- It needs the columns model, speed, service_tier, inference_geo, requested_at,
-- context_tokens, web_searches and the five classes of token, as `requests` has
-- them. It adds input_usd, cache_write_usd, cache_read_usd, output_usd and
-- cost_usd, and each class's price per token as input_price, cache_write_5m_price,
-- cache_write_1h_price, cache_read_price and output_price. All are null for a
-- model without a price.
create macro priced(usage) as table
with _looked_up as (
    select
        _usage.*,
        if(_usage.inference_geo = 'us', 1.1, 1)::double * if(_usage.service_tier = 'batch', 0.5, 1)::double as _factor,
        _rates.input * _factor / 1e6 as input_price,
        _rates.cache_write_5m * _factor / 1e6 as cache_write_5m_price,
        _rates.cache_write_1h * _factor / 1e6 as cache_write_1h_price,
        _rates.cache_read * _factor / 1e6 as cache_read_price,
        _rates.output * _factor / 1e6 as output_price
    from (
        select *, if(speed in (select speed from _rates), speed, 'standard') as _speed from query_table(usage)
    ) as _usage
    left join _rates
        on _rates.model = _usage.model and _rates.speed = _usage._speed
        and _usage.requested_at >= _rates.from_at and _usage.requested_at < _rates.until_at
        and _usage.context_tokens > _rates.context_over and _usage.context_tokens <= _rates.context_up_to
)

select
    * exclude (_speed, _factor),
    input_tokens * input_price as input_usd,
    cache_write_5m_tokens * cache_write_5m_price + cache_write_1h_tokens * cache_write_1h_price as cache_write_usd,
    cache_read_tokens * cache_read_price as cache_read_usd,
    output_tokens * output_price as output_usd,
    input_usd + cache_write_usd + cache_read_usd + output_usd + _search_usd(web_searches) as cost_usd
from _looked_up;
