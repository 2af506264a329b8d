-- If nothing in the archive passes the filter of the variable `flag`, the values
-- most like the text `typed`, nearest first. No row if something passes.
with known as (
    select distinct value, is_selected from _filter_values() where flag = getvariable('flag') and value is not null
),

-- A slip is often for a part of a value: a project's folder, or a model's family.
scored as (
    select
        value,
        list_max([
            jaro_winkler_similarity(part, lower(getvariable('typed')))
            for part in [lower(value), parse_filename(lower(value), 'both_slash')] || regexp_extract_all(lower(value), '\w{3,}')
        ]) as similarity
    from known
    qualify similarity >= max(similarity) over () - 0.05
)

select (select list(value order by similarity desc, len(value), value)[:3] from scored) as nearest
from known
having bool_or(is_selected) is not true
