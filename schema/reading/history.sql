-- The archive in one row, for `status`.
select
    min(requested_at), max(requested_at), count(distinct session_key), count(*),
    (select count(*) from unread_lines),
    (select list(line_type order by line_type) from unknown_line_types),
    list_sort(list(distinct model) filter (cost_usd is null)),
    (select list(model order by model) from changed_prices)
from requests
