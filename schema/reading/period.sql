-- The bounds of is_in_period(): its first moment, and the first after it. Null leaves that end open.
select
    case when getvariable('whole_sessions') is not true then start_of_day(getvariable('since')) end as first_at,
    case when getvariable('whole_sessions') is not true then start_of_day(getvariable('until')::date + 1) end as after_at
