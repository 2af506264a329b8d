-- The files of this folder surround internal/ledger, which lays out the items of
-- each request. This one runs before it, end.sql after it, and the others select
-- its input, a portion of the sessions at a time.

-- What a layout depends on beside its own sessions. A model's figure is rounded,
-- and is that of its first steps, so that it soon stops changing.
create temp table basis as
select model, round(list_median(arg_min(bytes_per_token, (requested_at, bytes_per_token), 500)), 1) as bytes_per_token, 0 as git_files
from _token_samples
group by model
having count(*) >= 5
union all
select null, null, count(*) from _git_instructions;

-- One row per session that is to be laid out: all if the basis has changed. A
-- fork needs its origin, so those of other sessions are in the first portion.
create temp table unlaid as
with is_outdated as (
    select count(*) > 0 as is_outdated
    from (from (from basis union all from _ledger_basis) as bases select hash(bases) group by all having count(*) = 1)
),

related as (
    select unnest([forks.session_key, origins.session_key]) as session_key
    from _threads as origins
    join (from _threads where history_key is not null) as forks
        on forks.history_key = origins.thread_key and forks.session_key <> origins.session_key
)

select session_key, count(*) as requests, if(session_key in (from related), 0, session_key & 65535) as lot
from _requests
where is_in_scope(session_key) or (from is_outdated)
group by session_key;

create temp macro is_in_portion(key) as
key in (select session_key from unlaid where lot % getvariable('portions') = getvariable('portion'));

delete from _entries where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _layers where session_key in (select session_key from unlaid where not is_in_scope(session_key));

delete from _cuts where session_key in (select session_key from unlaid where not is_in_scope(session_key));

create temp table new_causes (cause_key bigint, source varchar, name varchar, label varchar);
