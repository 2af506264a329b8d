-- Gives the stored requests the prices that learn/ has just found.
update _requests
set
    input_price = learned.input_price, cache_write_5m_price = learned.cache_write_5m_price, cache_write_1h_price = learned.cache_write_1h_price,
    cache_read_price = learned.cache_read_price, output_price = learned.output_price
from (
    with unlisted as (
        select columns(lambda name: not ends_with(name, '_price'))
        from _requests
        where model not in (select model from prices where source <> 'learned')
    )

    from _with_prices('unlisted')
) as learned
where _requests.request_key = learned.request_key
    and [_requests.input_price, _requests.cache_write_5m_price, _requests.cache_write_1h_price, _requests.cache_read_price, _requests.output_price]
        is distinct from [learned.input_price, learned.cache_write_5m_price, learned.cache_write_1h_price, learned.cache_read_price, learned.output_price];
