-- A request belongs to no thread, or to more than one.
select request_key
from _requests
left join _threads using (thread_key)
group by request_key, kind
having count(session_id) <> 1
