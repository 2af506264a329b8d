-- The files of this folder surround internal/ledger, which lays out the items of each
-- request. This one and begin.sql run before it, end.sql after it, and the others
-- select its input, a portion of the sessions at a time.

-- What a layout depends on beside its own sessions. A model's figure is rounded,
-- and is that of its first steps, so that it soon stops changing.
create temp table basis as
select model, round(list_median(arg_min(bytes_per_token, (requested_at, bytes_per_token), 500)), 1) as bytes_per_token, 0 as git_files
from _token_samples
group by model
having count(*) >= 5
union all
select null, null, count(*) from _git_instructions;

-- If the basis has changed, every session is laid out again.
create temp table is_outdated as
select count(*) > 0 as is_outdated
from (from (from basis union all from _ledger_basis) as bases select hash(bases) group by all having count(*) = 1);

delete from last_stored_rows where (from is_outdated);

insert into doubtful_causes select cause_key from _causes semi join (from is_outdated where is_outdated) on true;
