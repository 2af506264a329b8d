-- The rows of selected_requests(), ready to sum: `requests`, `unpriced_requests`, each class of
-- token, `total_tokens` and `cost_usd`, beside the columns that reports group by.
create macro selected_usage() as table
select
    * exclude (input_tokens, output_tokens, cache_write_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens, cost_usd),
    1 as requests,
    (cost_usd is null)::integer as unpriced_requests,
    input_tokens, output_tokens, cache_write_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens,
    new_tokens + cache_read_tokens + output_tokens as total_tokens,
    cost_usd
from selected_requests();

-- Whether a column of selected_usage() is one to sum:
-- `sum(columns(lambda name: is_usage_column(name)))`.
create macro is_usage_column(name) as
regexp_full_match(name, '(unpriced_)?requests|(input|output|cache_.*|total)_tokens|cost_usd');

-- selected_usage() summed by `day` and `model`.
create macro daily_usage() as table
-- Time zones are slow, and all their days begin on a quarter of an hour.
with _quarters as (
    select epoch_us(requested_at) // 900000000 as quarter, model, sum(columns(lambda name: is_usage_column(name)))
    from selected_usage()
    group by quarter, model
)

select to_timestamp(quarter * 900)::date as day, model, sum(columns(lambda name: is_usage_column(name)))
from _quarters
group by day, model;
