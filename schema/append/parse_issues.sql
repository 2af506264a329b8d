-- One row per unread line, and per unknown type of line in a piece.
insert into _parse_issues by name
select parse_issues.* exclude (archived_at), session_id, version_at, hash_through
from new_facts('parse_issues') as parse_issues
join (select distinct archived_at, path, session_id, version_at, hash_through from new_facts('pieces')) using (archived_at, path);
