-- The tables that append/ and ledger/end.sql fill. Their rows belong to no session.

-- One row per summary and line that it sums up.
create table _summaries (summed_session_key bigint, title varchar, logged_at timestamptz);

-- One row per archived piece of a transcript.
create table _pieces (
    session_id varchar, path varchar, byte_offset bigint, hash_through varchar, supersedes varchar, is_redacted boolean,
    version_at timestamptz, archived_at timestamptz
);

-- One row per unread line, and per unknown type of line in a piece.
create table _parse_issues (
    session_id varchar, path varchar, line_number bigint, lines bigint, problem varchar, line_type varchar,
    hash_through varchar, version_at timestamptz
);

-- One row per file of each version that `snapshot --git-history` archived.
create table _git_instructions (
    folder varchar, commit_id varchar, committed_at timestamptz, path varchar, scope varchar,
    chars bigint, bytes bigint, content_hash varchar, sections varchar
);

-- One row per model with enough samples, and one without a model that counts the
-- rows of _git_instructions: what the ledger was laid out with.
create table _ledger_basis (model varchar, bytes_per_token double, git_files bigint);

-- One row per cause of an item. A listing has a row for each member, with its share.
create table _causes (cause_key bigint, source varchar, name varchar, label varchar, share double, is_listed boolean);
