-- One cost as a fraction of another, of what has a price. Null if the whole is zero. Give
-- `unpriced_requests` where leaving some out would mislead: unless it is 0, the result is null.
create macro priced_share(part_usd, whole_usd, unpriced_requests := 0) as
if(unpriced_requests = 0, part_usd / nullif(whole_usd, 0), null);
