-- The exported rows that pass the filters. The partitions are read from the end
-- of the path, since DuckDB would take any parent named key=value for one too.
create or replace temp macro exported(files) as table
select
    * exclude (filename),
    regexp_extract(filename, '.*[/\\]member=([^/\\]*)', 1) as member,
    regexp_extract(filename, '.*[/\\]month=([^/\\]*)', 1) as month
from read_parquet(files, hive_partitioning = false, filename = true)
where _is_selected_project(project) and _is_selected_session(session_id);

create or replace temp macro is_selected_work(moment, model, agent_type) as
is_within_days(moment) and is_selected_model(model) and _is_selected_agent_type(agent_type);

create or replace temp view exported_requests as
from exported($requests) where is_selected_work(requested_at, model, agent_type);

create or replace temp view exported_threads as
from exported($threads) where is_selected_work(coalesce(first_requested_at, started_at), model, agent_type);

create or replace temp view exported_sessions as
from exported($sessions) where is_within_days(started_at);
