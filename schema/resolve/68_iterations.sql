-- One row per entry of usage.iterations, for the few responses that have more
-- than their one message.
create temp table iterations as
with entries as (
    select
        response_key,
        unnest(entries, recursive := true),
        generate_subscripts(entries, 1) as ordinal
    from (
        select response_key, from_json(iterations, '[{
            "type": "varchar", "model": "varchar", "input_tokens": "bigint", "cache_write_tokens": "bigint",
            "cache_write_1h_tokens": "bigint", "cache_read_tokens": "bigint", "output_tokens": "bigint"
        }]') as entries
        from (select row_id, iterations from usage) join responses using (row_id)
        where iterations is not null
    )
)

select
    *,
    input_tokens + cache_write_tokens + cache_read_tokens as context_tokens,
    case
        when type = 'advisor_message' then 'advisor'
        when type = 'compaction' then 'compaction'
        when type = 'message' and ordinal < max(ordinal) filter (type = 'fallback_message') over (partition by response_key) then 'declined'
        when type in ('message', 'fallback_message') then 'message'
    end as kind
from entries;
