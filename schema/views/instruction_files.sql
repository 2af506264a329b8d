-- One row per load of an instruction file by a thread: a CLAUDE.md, an import,
-- a rule, an AGENTS.md or a memory file. Files recur after a compaction or a change.
--
-- column path: Path of the file.
-- column main_path: The path, or for a file of a worktree that of the main copy.
-- column scope: Its kind as the client names it, such as `User`, `Project` or `Local`.
-- column content_hash: Identifies its text.
-- column sections: JSON list of its Markdown sections, each with heading, level, chars and bytes.
-- column loaded_at: When it was loaded.
-- column is_startup: Whether it was in the context of the thread's first request.
-- column is_nested: Whether it was loaded on reading a file below it.
-- column source: How it is known: `recorded` in the transcript, or `inferred` from git history.
-- column item_key: Its item in ledger().
create view instruction_files as
select
    session_id, agent_id, agent_type, project, detail as path, name as scope, chars, bytes, content_hash,
    sections::json as sections, logged_at as loaded_at, requests_before, is_startup, kind = 'nested' as is_nested,
    'recorded' as source, thread_key, loads.session_key, main_path, item_key
from _recorded_instructions() as loads
join _threads using (thread_key)
union all
select
    session_id, agent_id, agent_type, project, path, scope, chars, bytes, content_hash,
    sections::json, started_at, 0, true, false, 'inferred', thread_key, session_key, path, item_key
from _inferred_instructions()
where path is not null;

-- Start-up is the last set of files that was recorded before the first request.
create macro _recorded_instructions() as table
select
    *,
    kind = 'instructions' and requests_before = 0
        and position = max(position) filter (kind = 'instructions' and requests_before = 0) over (partition by thread_key)
        as is_startup
from _events
where kind in ('instructions', 'nested');

-- For threads too old to record their instructions: one row per file that git history
-- had in force when the thread started. A thread with none has one row, with a null path.
create macro _inferred_instructions() as table
with versions as (
    select distinct folder, commit_id, committed_at from _git_instructions
    qualify commit_id = max(commit_id) over (partition by folder, committed_at)
),

-- A thread loads the files of its folder and of those above.
in_project as (
    select project, folder
    from (select distinct folder from _git_instructions)
    join (select distinct project from _threads) on starts_with(replace(project, '\', '/') || '/', folder || '/')
),

older_threads as (
    from _threads
    where not is_fork and not is_warmup and (_version_numbers(client_version) >= [2, 1, 258]) is not true
        and thread_key not in (select thread_key from _events where kind = 'instructions' and requests_before = 0)
)

select distinct on (thread_key, files.path)
    session_id, agent_id, agent_type, project, started_at, thread_key, session_key,
    files.path, scope, chars, bytes, content_hash, sections,
    ('0x' || left(md5(files.path || content_hash), 15))::bigint as item_key
from older_threads
join in_project using (project)
asof join versions on versions.folder = in_project.folder and started_at >= versions.committed_at
left join _git_instructions as files
    on files.folder = versions.folder and files.commit_id = versions.commit_id and agent_type not in ('Explore', 'Plan');

-- Cast one by one: DuckDB 1.5 drops the cast of a whole list from a comparison.
create macro _version_numbers(version) as
[try_cast(part as integer) for part in regexp_extract_all(version, '\d+')];

-- One row per thread, with the size of its instructions at start-up, if known.
create view _instruction_sizes as
with loaded as (
    select thread_key, sum(chars)::bigint as chars, sum(bytes)::bigint as bytes, min(source) as source
    from (
        select thread_key, chars, bytes, 'recorded' as source from _recorded_instructions() where is_startup
        union all
        select thread_key, coalesce(chars, 0), bytes, 'inferred' from _inferred_instructions()
    )
    group by thread_key
),

-- From 2.1.258 on, a thread that records none has none.
clients as (
    select client_version, _version_numbers(client_version) >= [2, 1, 258] as is_recording from (select distinct client_version from _threads)
),

own as (
    select thread_key, coalesce(chars, 0) as chars, coalesce(bytes, 0) as bytes, coalesce(source, 'recorded') as source
    from _threads
    left join loaded using (thread_key)
    left join clients using (client_version)
    where chars is not null or not is_fork and is_recording
)

select
    _threads.thread_key,
    coalesce(own.chars, origin.chars) as instruction_chars,
    coalesce(own.bytes, origin.bytes) as instruction_bytes,
    coalesce(own.source, origin.source) as instruction_source
from _threads
left join own using (thread_key)
left join own as origin on origin.thread_key = instructed_by_key;
