-- The pieces of transcripts that nothing has superseded, each once.
create view _current_pieces as
select session_id, path, archived_at, version_at, is_redacted
from _pieces
anti join (select version_at, supersedes as hash_through from _pieces) using (version_at, hash_through)
qualify row_number() over (
    partition by session_id, regexp_replace(path, '^[^/]*', ''), byte_offset, hash_through
    order by is_redacted desc, archived_at
) = 1;

create view _lines as
-- Split before the join: DuckDB holds back a join's rows until it has thousands,
-- here gigabytes, unless they have a list in them.
with pieces as (
    select session_id, path, archived_at, version_at, is_redacted, lines_before, texts
    from (select path, archived_at, lines_before, string_split(decode(data, 'replace'), chr(10)) as texts from _raw())
    join _current_pieces using (archived_at, path)
),

split as (
    select
        session_id, path, archived_at, version_at, is_redacted,
        lines_before + generate_subscripts(texts, 1) as line_number,
        unnest(texts) as raw_text
    from pieces
),

trimmed as (
    select *, if(starts_with(raw_text, chr(65279)) or ends_with(raw_text, chr(13)), trim(raw_text, chr(65279) || chr(13)), raw_text) as text
    from split
    where raw_text not in ('', chr(13))
),

-- DuckDB refuses half a surrogate pair, which a cut-off emoji leaves behind.
parsed as (
    select
        *,
        coalesce(
            try_cast(text as json),
            try_cast(regexp_replace(text, '(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..', '\1', 'gi') as json)
        ) as line
    from trimmed
)

select
    session_id, path, line_number, line ->> 'type' as type,
    try_cast(line ->> 'timestamp' as timestamptz) as logged_at, line, text, archived_at, version_at, is_redacted
from parsed;

-- One row per archived line of a transcript, read from raw/ on demand. Filter
-- on session_id to read only that session. A file that was rewritten has its
-- lines once for each version.
--
-- column session_id: The session that the line's file belongs to.
-- column path: The file, below projects/.
-- column line_number: Place in the file, from 1.
-- column type: The line's type, such as `user` or `assistant`. Null if it is not JSON.
-- column logged_at: The line's timestamp, or null.
-- column line: The line as JSON. Null if it is not one valid JSON value.
-- column text: The line as text, with `?` for each byte that is not UTF-8.
-- column archived_at: When it was archived.
create view lines as
select * exclude (version_at, is_redacted) from _lines;

-- Where in raw/ a line is. When cclake prints a saved query that has the columns
-- `x` and `x_address`, it fills a null `x` with the opening of the prompt there.
create macro line_address(version_at, position) as epoch_us(version_at) || '-' || position;
