-- A user's prices.csv is read by the files of this folder, in order. Each adds what
-- is wrong to `problems`, of which the first is shown.
create temp table problems (line bigint, problem varchar);

-- One row per cell that is not empty. DuckDB finds the separator.
create temp table sheet as
with lines as (
    select row_number() over () as line, [*columns(*)] as cells
    from read_csv(getvariable('file'), header = false, all_varchar = true, null_padding = true,
        quote = '"', escape = '"', comment = '', parallel = false)
)

select line, place, trim(cell, e' \t\n''') as text, regexp_matches(cells[1], '^(#|```)') is true as is_comment
from lines, unnest(cells) with ordinality as cells_of_line (cell, place)
where text <> '';

create temp macro per_million() as '(per|/) ?(1 ?m\b|m\b|mtok|million|1[,. ]?000[,. ]?000)( tokens)?';

-- Reads "Cache read ($)" as cache_read.
create temp macro column_name(heading) as
trim(regexp_replace(regexp_replace(lower(heading), '\(.*\)|\[.*\]|usd|' || per_million(), '', 'g'), '[^a-z0-9]+', '_', 'g'), '_');

-- The header is the first line that names the model. What is above it is a title.
create temp table header as
select line, place, column_name(text) as name
from sheet
where line = (select min(line) from sheet where column_name(text) = 'model' and not is_comment);

-- One row per cell of a price. A header that was pasted again, and a row of totals, are none.
create temp table cells as
select sheet.line, coalesce(name, '') as name, text, place > (select max(place) from header) as is_extra
from sheet
left join header using (place)
where sheet.line > (select min(line) from header) and not is_comment
qualify not bool_or(name is not distinct from 'model' and column_name(text) in ('model', 'total')) over (partition by sheet.line);
