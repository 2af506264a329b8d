-- The variable price_list holds the built-in rows and the user's, as lists of texts.
insert into _listed_models
select distinct cells[1] from unnest(getvariable('price_list')) as list (cells) where cells[12] = 'built-in';

-- The rows of the list that are in force. A user's row replaces the built-in one
-- of its model, speed and tier on the days that it covers, and leaves it the rest.
-- A row for a provider's id keeps that id, and so replaces none here.
insert into prices
with listed as (
    select
        cells[1] as model, cells[2] as speed, cells[3]::bigint as prompt_tokens_over,
        nullif(cells[4], '')::date as valid_from, nullif(cells[5], '')::date as valid_until,
        cells[6] as input, cells[7] as cache_write_5m, cells[8] as cache_write_1h, cells[9] as cache_read, cells[10] as output,
        cells[11] as status, cells[12] as source
    from unnest(getvariable('price_list')) as list (cells)
),

spans as (
    select
        * exclude (valid_from, valid_until) replace (if(model_provider(model) is null, normalized_model(model), lower(model)) as model),
        coalesce(valid_from, '-infinity') as from_day,
        coalesce(valid_until, 'infinity') as until_day
    from listed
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
where from_day < until_day;
