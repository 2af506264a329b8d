-- A value that can be read in two ways is read as the file's other cells prove, or refused.
create temp macro may_be_thousands(text) as regexp_full_match(text, '[1-9]\d{0,2}([,.'' ]\d{3})+');

create temp table amounts as
with digits as (
    select line, name, text, regexp_replace(regexp_replace(text, 'US\$|USD|\$| ', '', 'g'), '[.,](\d{3}[.,])', '\1') as digits
    from cells
    where name in amount_columns()
),

marks as (
    select if(bool_or(',' in digits) and not bool_or('.' in digits), ',', '.') as decimal_mark
    from digits
    where not may_be_thousands(digits)
)

select
    line, name, text, try_cast(replace(digits, ',', '.') as double) as amount,
    may_be_thousands(digits) and decimal_mark not in digits as is_doubtful
from digits, marks;

-- One row per way to read a day. A year of two digits comes first only if Claude existed then.
create temp table day_readings as
with days as (
    select line, name, text, regexp_replace(text, '(?i)[ T]+(0?0:00(:00(\.0+)?)?|12:00(:00)? ?AM) ?(Z|UTC|\+00(:?00)?)?$', '') as digits
    from cells
    where name in ('valid_from', 'valid_until')
)

select line, name, ordering, day::date as day
from days,
    (select trim(regexp_replace(digits, '[-/., 年月日]+', ' ', 'g')) as words),
    (values
        ('plain', try_strptime(words, ['%Y %m %d', '%Y%m%d'])),
        ('plain', try_strptime(words, ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'])),
        ('year first', try_strptime(words, '%y %m %d')),
        ('day first', try_strptime(words, ['%d %m %y', '%d %m %Y'])),
        ('month first', if('.' in digits, null, try_strptime(words, ['%m %d %y', '%m %d %Y'])))
    ) as readings (ordering, day)
where year(day) >= if(ordering = 'year first', 2023, 1900) and len(digits) > 5
union
-- A spreadsheet that lost the cell's format writes the days since its epoch.
select line, name, 'plain', date '1899-12-30' + try_cast(digits as integer)
from days
where try_cast(digits as integer) between 40000 and 80000;

create temp table days as
with proven as (
    select any_value(ordering) as ordering from day_readings group by line, name having count(*) = 1
)

select line, name, list_sort(coalesce(list(distinct day) filter (ordering in (from proven)), list(distinct day))) as readings
from day_readings
group by line, name;
