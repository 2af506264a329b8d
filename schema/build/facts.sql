-- How resolve/ and append/ read tables/. A list is a variable that holds the Parquet
-- files of each table, of which the i-th are one batch. The first old_batches of
-- all_files are in the catalog already, and the others are new_files.
create temp macro read_facts(list, name) as table
select *, (file_index::bigint << 32) + file_row_number as row_id, file_index::bigint as batch
from read_parquet(getvariable(list)[name], hive_partitioning = false);

create temp macro all_facts(name) as table
select *, getvariable('old_batches') = 0 or batch >= getvariable('old_batches') as is_new from read_facts('all_files', name);

create temp macro new_facts(name) as table
select * exclude (row_id, batch) from read_facts('new_files', name);

-- The rows that this run has added to a stored table. They lie at its end, so an
-- update reads nothing up to the row that before_update.sql notes.
create temp table last_stored_rows (table_name varchar, last_row bigint);

create temp macro added_rows(name) as table
from query('select *, rowid from ' || name)
where rowid > (select coalesce(max(last_row), -1) from last_stored_rows where table_name = name);

-- The causes that may have lost their last item.
create temp table doubtful_causes (cause_key bigint);
