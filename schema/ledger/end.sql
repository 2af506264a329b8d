insert into _causes by name
select distinct cause_key, source, nullif(name, '') as name, nullif(label, '') as label, 1 as share, false as is_listed
from new_causes
where cause_key not in (select cause_key from _causes);

delete from doubtful_causes where cause_key in (select cause_key from new_causes);

delete from _causes
where not is_listed and cause_key in (from doubtful_causes except select cause_key from _entries semi join doubtful_causes using (cause_key));

delete from _ledger_basis;

insert into _ledger_basis from basis;

-- Kept with the requests, where every report finds it without a join.
update _requests
set unlogged_output_tokens = cuts.unlogged_tokens
from (from _cuts where session_key in (select session_key from unlaid)) as cuts
where _requests.request_key = cuts.request_key and not is_output_final and unlogged_output_tokens <> cuts.unlogged_tokens;
