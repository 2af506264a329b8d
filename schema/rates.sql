-- One row per model, speed, span of time and span of context size, with the row
-- of `prices` that holds there. Spans do not overlap, so pricing is one join.
with price_rows as (
    select
        *,
        -- A model's first rows also cover earlier days.
        if(
            coalesce(valid_from, '-infinity') = min(coalesce(valid_from, '-infinity')) over (partition by model),
            date '-infinity', valid_from
        ) as first_day,
        coalesce(valid_until, 'infinity') as end_day
    from prices
),

periods as (
    select model, day as from_day, lead(day, 1, 'infinity') over (partition by model order by day) as until_day
    from (select distinct model, unnest([first_day, end_day]) as day from price_rows)
    where day < 'infinity'
),

speeds as (
    select speed from prices union select 'standard'
),

in_force as (
    select price_rows.* replace (speeds.speed as speed), from_day, until_day
    from periods
    cross join speeds
    join price_rows
        on price_rows.model = periods.model and first_day <= from_day and from_day < end_day
        and price_rows.speed in (speeds.speed, 'standard')
    -- The standard rows stand in only where the speed has none.
    qualify rank() over (partition by periods.model, speeds.speed, from_day order by price_rows.speed = speeds.speed desc) = 1
),

tiers as (
    from in_force
    qualify row_number() over (partition by model, speed, from_day, prompt_tokens_over order by first_day desc) = 1
)

select
    model, speed,
    timezone('UTC', from_day::timestamp) as from_at,
    timezone('UTC', until_day::timestamp) as until_at,
    if(prompt_tokens_over = 0, -1, prompt_tokens_over) as context_over,
    lead(prompt_tokens_over, 1, 9223372036854775807) over (partition by model, speed, from_day order by prompt_tokens_over) as context_up_to,
    input, cache_write_5m, cache_write_1h, cache_read, output
from tiers
