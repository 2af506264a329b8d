-- One row per session that is to be laid out. A fork needs its origin, so those
-- of other sessions are in the first portion.
create temp table unlaid as
with related as (
    select unnest([forks.session_key, origins.session_key]) as session_key
    from _threads as origins
    join (from _threads where history_key is not null) as forks
        on forks.history_key = origins.thread_key and forks.session_key <> origins.session_key
)

select session_key, count(*) as requests, if(session_key in (from related), 0, session_key & 65535) as lot
from added_rows('_requests')
group by session_key;

create temp macro is_in_portion(key) as
key in (select session_key from unlaid where lot % getvariable('portions') = getvariable('portion'));

delete from _entries where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _layers where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _cuts where session_key in (select session_key from unlaid where not is_in_scope(session_key));

create temp table new_causes (cause_key bigint, source varchar, name varchar, label varchar);
