-- One row per session that is to be laid out, with its portion.
create temp table unlaid as
with recursive fork_links as (
    select distinct unnest([forks.session_key, origins.session_key]) as session_key, unnest([origins.session_key, forks.session_key]) as relative_key
    from _threads as origins
    join (from _threads where history_key is not null) as forks
        on forks.history_key = origins.thread_key and forks.session_key <> origins.session_key
    where is_in_scope(forks.session_key) or (from is_outdated)
),

-- A fork needs its origin, so sessions that forks link are one family, named by its least key.
relatives as (
    select session_key, session_key as relative_key from fork_links
    union
    select fork_links.session_key, relatives.relative_key
    from relatives
    join fork_links on fork_links.relative_key = relatives.session_key and relatives.relative_key < fork_links.session_key
),

sized as (
    select session_key, coalesce(family_key, session_key) as family_key, requests
    from (select session_key, count(*) as requests from added_rows('_requests') group by session_key)
    left join (select session_key, min(relative_key) as family_key from relatives group by session_key) using (session_key)
)

-- Small portions bound the memory, but each takes a scan of the tables.
select session_key, (sum(requests) over (order by family_key) // least(greatest(sum(requests) over () // 16, 8000), 25000))::bigint as portion
from sized;

create temp macro is_in_portion(key) as key in (select session_key from unlaid where portion = getvariable('portion'));

delete from _entries where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _layers where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _cuts where session_key in (select session_key from unlaid where not is_in_scope(session_key));

create temp table new_causes (cause_key bigint, source varchar, name varchar, label varchar);
