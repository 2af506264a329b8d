-- The session's first change, as in advice(), of those that its requests alone can price.
-- The other levers would take longer to plan than all the rest of `explain`.
with replayed as materialized (from _advised_requests())

select lever, _change_words(lever, subject, target, size, []::varchar[]) as change, saving_usd, risk
from _request_levers('replayed', null::bigint)
where _is_worthwhile(saving_usd, error_usd, (select sum(cost_usd) from replayed))
order by risk <> 'none', saving_usd desc, lever, subject
limit 1
