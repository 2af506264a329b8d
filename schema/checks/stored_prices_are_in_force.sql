-- A request is stored with other prices than those in force.
with unpriced as (
    select columns(lambda name: not ends_with(name, '_price')) from _requests
)

select request_key, columns('_price$') from _with_prices('unpriced')
except all
select request_key, columns('_price$') from _requests
