-- The tables of this folder depend on no session, so a partial run only adds
-- what new_facts(name) gives.

-- One row per archived piece of a transcript.
insert into _pieces by name
select session_id, path, byte_offset, hash_through, supersedes, is_redacted, version_at, archived_at
from new_facts('pieces')
where is_transcript and session_id is not null;
