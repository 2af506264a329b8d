-- The holdings that another thread paid for.
create temp table lost_claims as
select key, thread_key from claims where thread_key <> owner_key;

-- One row per event, in the thread that it belongs to. Few have a second copy,
-- so here and below only those few are ranked.
create temp table owned_events as
with repeated as (
    select event_key from events group by event_key having count(*) > 1
),

surplus as (
    select row_id
    from events
    semi join repeated using (event_key)
    left join lost_claims as lost on lost.key = events.event_key and lost.thread_key = events.thread_key
    qualify row_number() over (partition by event_key order by lost.key is not null, is_copy, version_at, position, events.thread_key) > 1
)

select * exclude (row_id, is_copy)
from events
anti join surplus using (row_id)
where kind <> 'inline';
