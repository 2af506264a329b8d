-- One row per billed model call: each response, and each of its iterations
-- that the response's own usage leaves out.
insert into _requests by name
-- A response with several iterations needs its one-hour writes summed, and the context of the last.
with passes as (
    select
        response_key,
        if(count(*) > 1, sum(cache_write_1h_tokens)::bigint, null) as cache_write_1h_tokens,
        if(count(*) > 1, arg_max(context_tokens, ordinal), null) as context_tokens,
        arg_max(model, ordinal) filter (type = 'fallback_message') as fallback_model
    from iterations
    where kind = 'message'
    group by response_key
),

-- Each iteration that is billed apart is a request. Ordinal 0 stands for the response itself.
parts as (
    select response_key, 0 as ordinal from (select distinct response_key from iterations)
    union all by name
    select * from iterations
    where kind in ('advisor', 'compaction') or kind = 'declined' and output_tokens > 0
),

billed as (
    select
        xor(response_key, coalesce(parts.ordinal, 0)) as request_key,
        parts.kind is null as is_response,
        case
            when parts.kind is not null then parts.kind
            when not responses.is_model_call then 'message'
            when call_source = 'compact' then 'compaction'
            else 'side'
        end as kind,
        responses.session_key, responses.thread_key, message_id, requested_at, ended_at,
        if(input_at <= requested_at and not responses.is_model_call, input_at, null) as prompted_at,
        requests_so_far, compactions_before, prompt_key,
        coalesce(parts.model, if(is_response, fallback_model, null), raw_model, 'unknown') as raw_model,
        coalesce(parts.input_tokens, final.input_tokens) as input_tokens,
        coalesce(parts.cache_write_tokens, final.cache_write_tokens) as cache_write_tokens,
        coalesce(parts.cache_write_1h_tokens, passes.cache_write_1h_tokens, final.cache_write_1h_tokens) as long_lived_tokens,
        coalesce(parts.cache_read_tokens, final.cache_read_tokens) as cache_read_tokens,
        coalesce(parts.output_tokens, final.output_tokens) as output_tokens,
        coalesce(
            parts.context_tokens, passes.context_tokens,
            final.input_tokens + final.cache_write_tokens + final.cache_read_tokens
        ) as context_tokens,
        coalesce(nullif(final.web_searches, 0), tool_searches, 0) as web_searches,
        is_output_final, speed, service_tier, inference_geo, machine,
        git_branch, client_version, effort, skill, plugin, mcp_server, cache_miss_reason,
        responses.version_at, responses.position,
        thinking_key, responses.thinking_bytes, reply_key, responses.reply_bytes,
        line_count, first_output_tokens, columns('^summed_')
    from (select * exclude (response_key) from usage) as final
    join responses using (row_id)
    join (select * exclude (is_response) from steps where is_response) as steps on steps.key = responses.response_key
    left join passes using (response_key)
    left join parts using (response_key)
),

models as (
    select raw_model, normalized_model(raw_model) as model, model_provider(raw_model) as provider
    from (
        select raw_model from usage
        union select model from iterations
        union select 'unknown'
    )
),

unpriced as (
    select
        * exclude (is_response, requests_so_far, cache_write_tokens, long_lived_tokens)
        replace (
            if(is_response, web_searches, 0) as web_searches,
            is_output_final or not is_response as is_output_final,
            -- Fast mode is the conversation's setting; an advisor does not share it.
            if(kind = 'advisor', 'standard', coalesce(speed, 'standard')) as speed
        ),
        if(kind = 'message', requests_so_far, null) as request_index,
        greatest(cache_write_tokens - long_lived_tokens, 0) as cache_write_5m_tokens,
        least(long_lived_tokens, cache_write_tokens) as cache_write_1h_tokens
    from billed
    join models using (raw_model)
)

from _with_prices('unpriced');
