-- The last day of a period. One without a given start ends with the last selected request.
select
    case
        when getvariable('since') is null and count(*) > 0 then max(requested_at)::date
        else greatest(least(getvariable('until')::date, current_date), max(requested_at)::date, getvariable('since')::date)
    end as last_day
from selected_requests()
