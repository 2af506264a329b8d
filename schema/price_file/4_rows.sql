-- One row per line of the file, in the columns of the table prices.
create temp table price_lines as
with texts as (
    select line, map(list(name), list(text)) as cell from cells where name in known_columns() group by line
)

select
    line, cell,
    cell['model'] as model,
    lower(coalesce(cell['speed'], 'standard')) as speed,
    coalesce(cell['prompt_tokens_over'], '0') as over_text,
    try_cast(if(may_be_thousands(over_text), regexp_replace(over_text, '\D', '', 'g'),
        replace(replace(lower(over_text), ',', '.'), 'k', 'e3')) as double) as prompt_tokens_over,
    (select readings[1] from days where days.line = texts.line and name = 'valid_from') as valid_from,
    (select readings[1] from days where days.line = texts.line and name = 'valid_until') as valid_until,
    (select list(amount order by list_position(amount_columns(), name)) from amounts where amounts.line = texts.line) as amounts,
    coalesce(cell['status'], 'own') as status
from texts;

insert into problems
select line, format('{} "{}": {}', name, coalesce(cell[name], ''), case
    when name = 'model' and not regexp_full_match(coalesce(model, ''), '\S+') then 'want a model''s id, such as claude-opus-5-5'
    when name = 'speed' and speed not in ('standard', 'fast') then 'want standard or fast'
    when name = 'prompt_tokens_over' and (prompt_tokens_over between 0 and 1e12 and prompt_tokens_over % 1 = 0) is not true
        then 'want a number of tokens, such as 200000'
    when name like 'valid%' and cell[name] is not null and readings is null then 'want a day such as 2026-10-01'
    when len(readings) > 1 then format('it could be {}: write it as YYYY-MM-DD', array_to_string(readings, ' or '))
    when name = 'valid_until' and valid_until <= valid_from then 'want a day after valid_from: it is the first day of another price'
    when is_doubtful then 'the mark could be for thousands or for decimals: leave it out, or add a fourth decimal'
    when name in amount_columns() and (amount >= 0 and isfinite(amount)) is not true then 'want US dollars per million tokens, such as 3.75'
end) as problem
from price_lines
cross join unnest(known_columns()) with ordinality as columns (name, place)
left join amounts using (line, name)
left join days using (line, name)
where problem is not null
order by line, place;

-- A line that repeats another is harmless.
create temp table price_rows as
select min(line) as line, model, speed, prompt_tokens_over, valid_from, valid_until, amounts, status from price_lines group by all;

insert into problems
select b.line, format('{} already has a price for some of these days, on line {}: end one with valid_until', b.model, a.line)
from price_rows as a
join price_rows as b using (speed, prompt_tokens_over)
where a.line < b.line and lower(a.model) = lower(b.model)
    and (a.valid_from >= b.valid_until or b.valid_from >= a.valid_until) is not true
order by b.line;

create temp view own_prices as
select [model, speed, prompt_tokens_over::bigint::varchar, valid_from::varchar, valid_until::varchar] || amounts::varchar[] || [status] as cells
from price_rows
order by line;
