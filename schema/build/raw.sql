-- The rows of all segments, which the builder fills in. A stock shell on an archive
-- that has moved finds them by its spill folder, which is named after the catalog
-- and is the one constant that tells where that lies.
create or replace macro _raw() as table
from read_parquet(
    list_transform(string_split($segments, ' '), lambda name: regexp_replace(
        coalesce(
            getvariable('cclake_raw_dir')::varchar,
            case when current_setting('temp_directory') like '%cclake.duckdb.tmp' then left(current_setting('temp_directory'), -17) || 'raw' end,
            $raw_dir),
        '([[*?])', '[\1]', 'g') || '/' || name),
    hive_partitioning = false);
