-- One row per file of each version that `snapshot --git-history` archived. A
-- version can recur, from another machine.
create table _git_instructions as
select folder, commit_id, committed_at, path, scope, chars, bytes, content_hash, sections
from new_facts('git_instructions');
