-- One row per step that shows how many bytes a model takes for a token: one whose
-- growth, less its final output, is nearly all large tool results.
insert into _token_samples by name
with results as (
    select request_key, sum(result_bytes) as bytes, count(*) as results
    from calls
    group by request_key
    having bytes >= 2000 * results and sum(unsized_tokens) = 0
),

callers as (
    select
        thread_key, request_index + 1 as request_index, model, bytes,
        context_tokens + output_tokens + 12 * results as other_tokens
    from added_rows('_requests')
    join results using (request_key)
    where is_output_final
)

select session_key, model, requested_at, bytes / (context_tokens - other_tokens) as bytes_per_token
from added_rows('_requests')
join callers using (thread_key, request_index, model)
-- No tokenizer is outside these bounds, so such a step has another cause.
where context_tokens - other_tokens between bytes / 8 and bytes;
