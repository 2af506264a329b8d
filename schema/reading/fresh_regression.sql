-- The dearest step of the last week of work, for `status`.
select day, change, cause, monthly_usd from fresh_regressions() limit 1
