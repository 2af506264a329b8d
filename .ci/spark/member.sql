-- Copies one view of the first member's export as that of another member, with
-- other keys and more output. One session in 20 has the same keys as for a
-- neighbour, as if both had exported it.
copy (
    with seed as (
        select *, (hash(if(session_key % 20 = 0, MEMBER // 2, 1000 + MEMBER)) >> 1)::bigint as salt
        from 'exports/VIEW/member=Équipe 1/*/data.parquet'
    )

    select
        xor(columns('_key$'), salt),
        columns('^(output_tokens|cost_usd)$') * (1 + MEMBER % 3),
        columns(lambda name: not regexp_matches(name, '_key$|^(output_tokens|cost_usd|member|salt)$'))
    from seed
) to 'exports/VIEW/member=MEMBER' (format parquet, compression zstd, partition_by month, filename_pattern 'data');
