-- One row per event, in the thread that it belongs to. Ranking is slow and
-- copies are rare, so here and in later files only the rows that have one are ranked.
create temp table owned_events as
with repeated as (
    select event_key from events group by event_key having count(*) > 1
),

extra_copies as (
    select row_id
    from events
    semi join repeated using (event_key)
    left join copies on copies.key = events.event_key and copies.thread_key = events.thread_key
    qualify row_number() over (partition by event_key order by copies.key is not null, is_copy, version_at, position, events.thread_key) > 1
)

select * exclude (row_id, is_copy)
from events
anti join extra_copies using (row_id)
where kind not in ('inline', 'call_sent', 'call_line');
