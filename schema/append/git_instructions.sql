-- One row per file of each version that `snapshot --git-history` archived. A
-- version can recur, from another machine.
insert into _git_instructions by name
select folder, commit_id, committed_at, path, scope, chars, bytes, content_hash, sections
from new_facts('git_instructions');
