-- What was spent from the day `first_day` until `next_day`, and the requests without a price.
-- Rounding keeps the error of a sum from passing a budget that is just met.
select round(sum(cost_usd), 9), count(*) - count(cost_usd)
from requests
where requested_at >= start_of_day(getvariable('first_day')) and requested_at < start_of_day(getvariable('next_day'))
