-- One row per load of an instruction file by a thread: a CLAUDE.md, an import,
-- a rule, an AGENTS.md or a memory file. Files recur after a compaction or a change.
--
-- column path: Path of the file.
-- column scope: Its kind as the client names it, such as `User`, `Project` or `Local`.
-- column content_hash: Identifies its text.
-- column sections: JSON list of its Markdown sections, each with heading, level, chars and bytes.
-- column loaded_at: When it was loaded.
-- column is_startup: Whether it was in the context of the thread's first request.
-- column is_nested: Whether it was loaded on reading a file below it.
-- column source: How it is known: `recorded` in the transcript, or `inferred` from git history.
create view instruction_files as
with loads as (
    select
        *,
        kind = 'instructions' and requests_before = 0
            and position = max(position) filter (kind = 'instructions' and requests_before = 0) over (partition by thread_key)
            as is_startup
    from _events
    where kind in ('instructions', 'nested')
)

select
    session_id, agent_id, agent_type, project, detail as path, name as scope, chars, bytes, content_hash,
    sections::json as sections, logged_at as loaded_at, requests_before, is_startup, kind = 'nested' as is_nested,
    'recorded' as source, thread_key, loads.session_key
from loads
join _threads using (thread_key);

-- Cast one by one: DuckDB 1.5 drops the cast of a whole list from a comparison.
create macro _version_numbers(version) as
[try_cast(part as integer) for part in regexp_extract_all(version, '\d+')];

-- One row per thread, with the size of its instructions at start-up, if known.
create view _instruction_sizes as
with loaded as (
    select thread_key, sum(chars)::bigint as chars, sum(bytes)::bigint as bytes, min(source) as source
    from instruction_files
    where is_startup
    group by thread_key
),

-- From 2.1.258 on, a thread that records none has none.
own as (
    select thread_key, coalesce(chars, 0) as chars, coalesce(bytes, 0) as bytes, coalesce(source, 'recorded') as source
    from _threads
    left join loaded using (thread_key)
    where chars is not null or not is_fork and _version_numbers(client_version) >= [2, 1, 258]
)

select
    _threads.thread_key,
    coalesce(own.chars, origin.chars) as instruction_chars,
    coalesce(own.bytes, origin.bytes) as instruction_bytes,
    coalesce(own.source, origin.source) as instruction_source
from _threads
left join own using (thread_key)
left join own as origin on origin.thread_key = forked_from_key;
