-- Pricing drops or repeats a request.
select 1 where (select count(*) from requests) <> (select count(*) from _requests)
