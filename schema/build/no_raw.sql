-- _raw() where there is no segment, or none is to be opened yet.
create or replace macro _raw() as table
select '' as path, now() as archived_at, 0::bigint as lines_before, ''::blob as data where false;
