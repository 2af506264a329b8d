-- One row per tool call id that does not simply have one result: either the result
-- has copies, or a gateway made up the id and may have used it again.
create temp table ambiguous_links as
select link_key from tool_results group by link_key having count(*) > 1
union
select link_key from tool_uses where is_id_reusable;

-- One row per call with such an id, with the row of its result: the first after it in
-- the same file, or else the first in another file.
create temp table chosen_results as
with lines as materialized (
    -- An id that Anthropic issued may take a result from anywhere in the file.
    select link_key, version_at, if(is_id_reusable, position, -1) as position, row_id, null as result_row_id
    from tool_uses semi join ambiguous_links using (link_key)
    union all
    select link_key, version_at, position, null, row_id
    from tool_results semi join ambiguous_links using (link_key)
),

next_in_file as (
    select
        link_key, version_at, row_id,
        last_value(result_row_id ignore nulls) over (
            partition by link_key, version_at order by position desc rows unbounded preceding
        ) as result_row_id
    from lines
    qualify row_id is not null
),

first_in_file as (
    select link_key, version_at, arg_min(result_row_id, position) as result_row_id
    from lines
    where result_row_id is not null
    group by link_key, version_at
)

select row_id, coalesce(any_value(own.result_row_id), arg_min(other.result_row_id, other.version_at)) as result_row_id
from next_in_file as own
left join first_in_file as other on other.link_key = own.link_key and other.version_at <> own.version_at
group by row_id;
