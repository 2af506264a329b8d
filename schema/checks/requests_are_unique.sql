-- A request is counted twice.
select request_key from _requests group by request_key having count(*) > 1
