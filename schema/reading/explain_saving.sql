-- The session's first row of savings, as an ask.Saving.
select lever, brief || if(lever = 'results', coalesce(' for ' || target, ''), '') as change, saving_usd, risk
from advice()
where rank = 1
