-- The tables of this folder depend on no session, so a partial run only adds
-- what new_facts(name) gives.

-- One row per archived piece of a transcript.
insert into _pieces by name
select session_id, path, byte_offset, hash_through, supersedes, is_redacted, version_at, archived_at
from new_facts('pieces')
where kind = 'source' and byte_length > 0 and not is_fragment and session_id is not null
    and regexp_matches(path, '^[^/]*/([^/]*|[^/]*/subagents/.*)\.jsonl(\.[^/]*)?$') and path not like '%/journal.jsonl';
