-- The dollars of the ledger do not add up to the bill, or some are negative.
select 1
from (select sum(cost_usd) as ledger_usd, min(least(output_usd, write_usd, reread_usd, rebuild_usd)) as least_usd from ledger(grain := 'cause'))
cross join (select sum(cost_usd) as billed_usd from requests)
where least_usd < 0 or abs(coalesce(ledger_usd, 0) - coalesce(billed_usd, 0)) > 1e-6 * greatest(billed_usd, 1)
