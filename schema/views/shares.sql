-- One cost as a fraction of another. Null if the whole is zero, or leaves out
-- unpriced requests, which would then pass as free.
create macro priced_share(part_usd, whole_usd, unpriced_requests) as
if(unpriced_requests = 0, part_usd / nullif(whole_usd, 0), null);
