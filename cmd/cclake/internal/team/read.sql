-- The exported rows that pass the filters. The partitions are read from the end
-- of the path, since DuckDB would take any parent named key=value for one too.
create or replace temp macro exported(files) as table
select
    * exclude (filename),
    regexp_extract(filename, '.*[/\\]member=([^/\\]*)', 1) as member,
    regexp_extract(filename, '.*[/\\]month=([^/\\]*)', 1) as month
from read_parquet(files, hive_partitioning = false, filename = true)
where (getvariable('project') is null or contains(_plain_path(project), _plain_path(getvariable('project')::varchar)))
    and (getvariable('session') is null
        or list_bool_or([starts_with(session_id, lower(prefix)) for prefix in session_prefixes()]));

create or replace temp macro is_selected_work(moment, model, agent_type) as
is_within_days(moment) and is_selected_model(model)
and (getvariable('agent_type') is null or lower(agent_type) = lower(getvariable('agent_type')::varchar));

create or replace temp view exported_requests as
from exported($requests) where is_selected_work(requested_at, model, agent_type);

create or replace temp view exported_threads as
from exported($threads) where is_selected_work(coalesce(first_requested_at, started_at), model, agent_type);

create or replace temp view exported_sessions as
from exported($sessions) where is_within_days(started_at);
