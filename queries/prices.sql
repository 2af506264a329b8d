-- Which prices are in force, and where are they from?
--
-- Prices are US dollars per million tokens. To add or replace one, write
-- ~/.config/cclake/prices.csv. It applies at once to all history:
--
--   model,input,cache_write_5m,cache_write_1h,cache_read,output
--   claude-opus-6,5,6.25,10,0.5,25
--
-- The columns speed, prompt_tokens_over, valid_from and valid_until narrow a row.
-- It replaces the built-in row of the same model, speed and prompt_tokens_over
-- on the days that it covers. A row for a provider's id, such as
-- eu.anthropic.claude-opus-5-5, applies to that id alone.
--
-- A model with no row of either kind gets a learned price, from the totals that
-- Claude Code writes when a session ends. At first each finished session has only
-- its own total, and the row is blank. The rates appear, and price running sessions
-- too, once they predict other sessions' totals within 1%.
--
-- topic: checks
-- param all boolean: also the built-in prices that have ended
-- show: model, applies, input, cache_write_5m, cache_write_1h, cache_read, output, origin
-- drop: origin
-- unit-price: input, cache_write_5m, cache_write_1h, cache_read, output
-- label cache_write_5m: Write 5m
-- label cache_write_1h: Write 1h
-- label cache_read: Read
-- label origin: From
-- empty: no such model has a price
-- example: --model opus --all
-- example: --all --format csv
with described as (
    select
        *,
        -- A model's first rows also cover earlier days, so their date says nothing.
        valid_from > min(coalesce(valid_from, '-infinity')) over (partition by model) as begins_later
    from prices
    left join unmatched_prices using (model, source)
)

select
    * exclude (begins_later, nearest_model),
    if(source in ('built-in', 'learned'), source, 'yours') as origin,
    nullif(concat_ws(
        ', ',
        nullif(speed, 'standard'),
        if(prompt_tokens_over > 0, format('over {:,}', prompt_tokens_over), null),
        if(begins_later, 'from ' || valid_from, null),
        'before ' || valid_until,
        nullif(origin, 'built-in'),
        if(input is null, 'finished sessions only', null),
        'matches no model: did you mean ' || nearest_model || '?'
    ), '') as applies
from described
where is_selected_model(normalized_model(model))
    and (getvariable('all') or source <> 'built-in' or coalesce(valid_until > current_date, true))
order by model, speed desc, prompt_tokens_over, valid_from nulls first;
