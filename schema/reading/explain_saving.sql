-- The session's first row of savings, as an ask.Saving.
select lever, change, saving_usd, risk from advice() where rank = 1
