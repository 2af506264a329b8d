-- The rows of `prices` that are in force. A user's row replaces the built-in one
-- of its model, speed and tier on the days that it covers, and leaves it the rest.
with spans as (
    select
        * exclude (valid_from, valid_until) replace (normalized_model(model) as model),
        coalesce(valid_from, '-infinity') as from_day,
        coalesce(valid_until, 'infinity') as until_day
    from prices
),

own as (
    from spans where source <> 'built-in'
),

days_left as (
    select model, speed, prompt_tokens_over, date '-infinity' as left_from, min(from_day) as left_until
    from own
    group by model, speed, prompt_tokens_over
    union all
    select
        model, speed, prompt_tokens_over, until_day,
        lead(from_day, 1, 'infinity') over (partition by model, speed, prompt_tokens_over order by from_day)
    from own
),

in_force as (
    select spans.* replace (greatest(from_day, left_from) as from_day, least(until_day, left_until) as until_day)
    from spans
    left join days_left using (model, speed, prompt_tokens_over)
    where source = 'built-in'
    union all
    from own
)

select
    model, speed, prompt_tokens_over, nullif(from_day, '-infinity') as valid_from, nullif(until_day, 'infinity') as valid_until,
    input, cache_write_5m, cache_write_1h, cache_read, output, status, source
from in_force
where from_day < until_day
