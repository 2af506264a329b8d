-- One row per event, in the thread that it belongs to.
create temp table owned_events as
with originals as (
    select arg_min(row_id, (is_copy, version_at, position, thread_key)) as row_id
    from thread_facts('events') as events
    anti join (from claims where thread_key <> owner_key) as lost
        on lost.key = events.event_key and lost.thread_key = events.thread_key
    where kind <> 'inline'
    group by event_key
)

select * exclude (row_id, is_copy)
from thread_facts('events')
semi join originals using (row_id);
