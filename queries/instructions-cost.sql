-- What does each instruction file cost?
--
-- A file is paid for in every request that carries it: as new input when a thread
-- starts or its cache is rebuilt, and as a cache read after that. One that changes
-- is loaded again, and counts twice until the next compaction. Sizes are in
-- characters, at the first load in the period, the largest and the last.
--
-- Tokens and dollars are those of `profile`, by file and section. Shares are of
-- all selected requests, those too old to record their instructions included.
-- The cost share is left out if any of them has no price.
--
-- topic: context
-- param by choice(section, day): split each file at its Markdown headings, or by day
-- param depth integer: the deepest `level` of heading to split at (default: the first that has several)
-- show: path, section, day, first_chars, peak_chars, last_chars, last_tokens, requests, input_share, cost_usd
-- drop: first_chars, requests, last_tokens, peak_chars
-- total: cost_usd, input_share
-- label path: File
-- label last_tokens: Last tokens
-- label input_share: Of all input
-- empty: no request in this period is known to have carried an instruction file: transcripts record them from
--   Claude Code 2.1.258 on, and `cclake snapshot --git-history REPO` infers them for older ones
-- example: --since 30d
-- example: --by section --project shop
with versions as (
    select
        path, content_hash, if(getvariable('by') = 'day', requested_at::date, null) as day,
        any_value(chars) as chars, any_value(bytes) as bytes, arg_max(tokens, requested_at) as tokens,
        min(requested_at) as first_at, max(requested_at) as last_at, bool_or(source = 'inferred') as is_inferred,
        count(*) as requests, count(*) - count(cost_usd) as unpriced_requests,
        sum(tokens) as carried_tokens, sum(cost_usd) as cost_usd
    from carried_instructions()
    group by all
),

headings as (
    select content_hash, unnest(list, recursive := true), generate_subscripts(list, 1) as ordinal
    from (
        select content_hash, from_json(any_value(sections), '[{"heading": "varchar", "level": "int", "chars": "bigint", "bytes": "bigint"}]') as list
        from instruction_files
        where getvariable('by') = 'section'
        group by content_hash
    )
),

depths as (
    select content_hash, min(level) filter (level > 0 and headings > 1) as first_shared_level
    from (select content_hash, level, count(*) as headings from headings group by all)
    group by content_hash
),

-- Text under a deeper heading belongs to the section above it.
sections as (
    select content_hash, coalesce(section, '(top of the file)') as section, sum(chars) as chars, sum(bytes) as bytes
    from (
        select
            *,
            last_value(if(level <= coalesce(getvariable('depth'), first_shared_level, 6), nullif(heading, ''), null) ignore nulls)
                over (partition by content_hash order by ordinal) as section
        from headings
        join depths using (content_hash)
    )
    group by all
),

pieces as (
    select
        versions.* replace (coalesce(sections.chars, versions.chars)::bigint as chars),
        section,
        coalesce(sections.bytes / nullif(versions.bytes, 0), 1) as fraction,
        max(last_at) over (partition by path, day) as file_last_at
    from versions
    left join sections using (content_hash)
),

everything as (
    select sum(context_tokens) as tokens, if(count(cost_usd) = count(*), sum(cost_usd), null) as usd
    from selected_requests()
)

select
    path, section, day,
    arg_min(chars, (first_at, chars)) as first_chars,
    max(chars) as peak_chars,
    -- A section that the last version lacks has been removed.
    coalesce(max(chars) filter (last_at = file_last_at), 0) as last_chars,
    coalesce(max(pieces.tokens * fraction) filter (last_at = file_last_at), 0) as last_tokens,
    sum(requests)::bigint as requests,
    sum(unpriced_requests)::bigint as unpriced_requests,
    sum(carried_tokens * fraction) as carried_tokens,
    sum(carried_tokens * fraction) / nullif(any_value(everything.tokens), 0) as input_share,
    sum(cost_usd * fraction) as cost_usd,
    sum(cost_usd * fraction) / nullif(any_value(everything.usd), 0) as cost_share,
    min(first_at) as first_loaded_at,
    max(last_at) as last_loaded_at,
    bool_or(is_inferred) as is_inferred
from pieces, everything
group by path, section, day
order by day, sum(pieces.cost_usd * fraction) desc nulls last, path, section;
