-- One row per id, speed, span of time and span of context size, with the row of
-- `prices` that holds there. Spans do not overlap, so pricing is one join. An id
-- is a model, or a provider and a model for which the user has rows.
create or replace table _rates as
with parsed as (
    select
        * replace (if(model_provider(model) is null, model, normalized_model(model)) as model),
        model_provider(model) as provider
    from prices
),

-- A provider's id has the model's rows too, for whatever its own leave open.
price_rows as (
    select
        parsed.*,
        concat(ids.provider, parsed.model) as id,
        -- An id's first rows also cover earlier days.
        if(
            coalesce(valid_from, '-infinity') = min(coalesce(valid_from, '-infinity')) over (partition by id),
            date '-infinity', valid_from
        ) as first_day,
        coalesce(valid_until, 'infinity') as end_day
    from parsed
    join (select distinct model, provider from parsed) as ids
        on ids.model = parsed.model and (parsed.provider is null or parsed.provider = ids.provider)
),

periods as (
    select id, day as from_day, lead(day, 1, 'infinity') over (partition by id order by day) as until_day
    from (select distinct id, unnest([first_day, end_day]) as day from price_rows)
    where day < 'infinity'
),

in_force as (
    select price_rows.* replace (speeds.speed as speed), from_day, until_day
    from periods
    cross join (values ('standard'), ('fast')) as speeds(speed)
    join price_rows
        on price_rows.id = periods.id and first_day <= from_day and from_day < end_day
        and price_rows.speed in (speeds.speed, 'standard')
    -- The standard rows stand in only where the speed has none.
    qualify rank() over (partition by periods.id, speeds.speed, from_day order by price_rows.speed = speeds.speed desc) = 1
),

tiers as (
    from in_force
    qualify row_number() over (partition by id, speed, from_day, prompt_tokens_over order by provider nulls last, first_day desc) = 1
)

select
    id, model, speed,
    timezone('UTC', from_day::timestamp) as from_at,
    timezone('UTC', until_day::timestamp) as until_at,
    if(prompt_tokens_over = 0, -1, prompt_tokens_over) as context_over,
    lead(prompt_tokens_over, 1, 9223372036854775807) over (partition by id, speed, from_day order by prompt_tokens_over) as context_up_to,
    input, cache_write_5m, cache_write_1h, cache_read, output, source
from tiers;
