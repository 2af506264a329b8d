create temp macro amount_columns() as ['input', 'cache_write_5m', 'cache_write_1h', 'cache_read', 'output'];

create temp macro known_columns() as
['model'] || amount_columns() || ['speed', 'prompt_tokens_over', 'status', 'valid_from', 'valid_until'];

create temp macro is_notes(name) as regexp_full_match(name, 'id|status|notes?|comments?|remarks?');

-- A unit other than dollars per million tokens would give costs that are far off.
insert into problems
select line, format('"{}" is not per million tokens: convert the prices, and change that text', text)
from (
    select line, text from sheet where line <= (select min(line) from header)
    union all
    select line, text from cells where not is_notes(name)
)
where regexp_matches(replace(lower(text), '_', ' '), '(\bper[ -]|/ ?)(thousand|hundred|billion|k\b|ktok|tok|10*[ -]?k|10*\b[,. ]?0* ?tok|1[,. ]?000\b)')
    and not regexp_matches(lower(text), per_million());

insert into problems
select line, format('"{}" is not in US dollars: convert the prices, and change that text', text)
from sheet
where regexp_matches(lower(text), '[€£¥₹¢]|\b(eur|gbp|jpy|cny|inr|chf|cad|aud|cents?)\b')
    and (line in (select line from header) or (line, text) in (select (line, text) from cells where name = 'currency'));

insert into problems
select 1, 'want the header model,' || array_to_string(amount_columns(), ',')
where not exists (from header) and exists (from sheet where not is_comment);

insert into problems
select distinct line, format('the column {} is missing', wanted)
from header, unnest(amount_columns()) as columns (wanted)
where wanted not in (select name from header)
order by list_position(amount_columns(), wanted);

insert into problems
select line, format('the column {} is there twice', name)
from header
where name in known_columns()
group by line, name
having count(*) > 1;

insert into problems
select line, 'there are more cells than in the header: is there a comma in a number?' from cells where is_extra;

-- A column of the user's own may hold words. One that holds values may be a
-- misspelt valid_from, and passing over it would apply a price to all days.
insert into problems
select line, format('unknown column "{}": the columns are {} and notes', name, array_to_string(known_columns(), ', '))
from cells
where name not in known_columns() and name <> '' and not is_notes(name)
    and regexp_full_match(lower(text), '\$?[\d .,/:年月日-]+k?|\d+.[a-z]{3,9}.\d+|fast');
