delete from prices where source = 'learned';

-- A row without rates keeps the others from pricing what they were not proven on:
-- another speed, or a longer context.
insert into prices by name
with tariffs as (
    select model, 'standard' as speed from _unlisted_totals
    union
    select model, speed from _requests semi join _unlisted_totals using (model) where speed = 'fast'
),

tiers as (
    select model, speed, 0 as prompt_tokens_over, rates from tariffs left join _proven_rates using (model, speed)
    union all
    select model, speed, context_up_to, null from _proven_rates where context_up_to is not null
)

select
    * exclude (rates),
    rates[1] as input, rates[2] as cache_write_5m, rates[3] as cache_write_1h, rates[4] as cache_read, rates[5] as output,
    'learned' as status, 'learned' as source
from tiers;
