-- A thread's requests are not numbered 1, 2, 3 and so on.
select thread_key
from _requests
where kind = 'message'
group by thread_key
having min(request_index) <> 1 or max(request_index) <> count(*) or count(distinct request_index) <> count(*)
