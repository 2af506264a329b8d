-- Shadows the stored requests by the same at this connection's prices.
set variable cclake_stored_requests = current_database() || '.main._requests';

create temp view _requests as
with _unpriced as (
    select columns(lambda name: not ends_with(name, '_price')) from query_table(getvariable('cclake_stored_requests'))
)

from _with_prices('_unpriced');
