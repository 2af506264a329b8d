-- The fields of ask.DelegationCount.
select count(*) as calls, count(*) filter (not is_recorded) as unrecorded from delegating_calls()
