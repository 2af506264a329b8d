-- One row per unread line, and per unknown type of line in a piece.
insert into _oddities by name
select oddities.* exclude (archived_at), session_id, version_at, hash_through
from new_facts('oddities') as oddities
join (select distinct archived_at, path, session_id, version_at, hash_through from new_facts('pieces')) using (archived_at, path);
