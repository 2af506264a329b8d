-- The settings among some levers, given by name, in force at once. The requests are replayed
-- in turn under the lifetime, without what is removed, with the compactions, and on the new models.
create macro _levers_together(replayed, levers) as table
with _settings as materialized (
    from query_table(levers) where lever in ('cache', 'compact', 'model', 'trim', 'unused')
),

_removed as (
    select thread_key, sum(tokens) / any_value(responses) as removed_tokens
    from (select unnest(removed, recursive := true) from _settings)
    join (select thread_key, count(request_index) as responses from query_table(replayed) group by thread_key) using (thread_key)
    group by thread_key
),

_plan as (
    select
        count(*) as settings, sqrt(sum(error_usd ** 2)) as error_usd, max(risk) as risk,
        max(target) filter (lever = 'cache' and subject = 'main conversations') as main_ttl,
        max(target) filter (lever = 'cache' and subject = 'subagents') as subagent_ttl,
        max(size) filter (lever = 'compact') as main_compact_at
    from _settings
),

_planned as (
    select
        _request.*, if(agent_id is null, main_ttl, subagent_ttl) as to_ttl, if(kind = 'advisor' or not is_movable, null, target) as to_model,
        coalesce(if(agent_id is null, main_compact_at, null), 1000000000) as compact_at,
        if(kind = 'message', coalesce(removed_tokens, 0), 0)::bigint as _less
    from query_table(replayed) as _request
    left join _removed using (thread_key)
    left join (from _settings where lever = 'model') on subject = agent_type
    join _plan on settings > 1
),

-- What is removed lies early in the context, so a request that read more than the shared prefix read it.
_smaller as (
    select * replace (
        greatest(context_tokens - _less, 0) as context_tokens,
        _kept_input(input_tokens, context_tokens, greatest(context_tokens - _less, 0)) as input_tokens,
        previous_context_tokens - _less as previous_context_tokens,
        restart_tokens - _less as restart_tokens,
        if(cache_read_tokens > prefix_tokens + _less, cache_read_tokens - _less, least(cache_read_tokens, prefix_tokens)) as cache_read_tokens
    )
    from under_ttl('_planned', to_ttl)
),

_usage as (
    select
        coalesce(to_model, model) as model, speed, service_tier, inference_geo, provider, session_key, requested_at, web_searches,
        cost_usd as paid_usd, kept_tokens as context_tokens,
        output_tokens + summary_tokens as output_tokens,
        kept_read_tokens + if(is_warm, summed_up_tokens, 0) as cache_read_tokens,
        kept_input_tokens + if(is_uncached, summed_up_tokens, 0) as input_tokens,
        greatest(kept_tokens - kept_read_tokens - kept_input_tokens, 0) + if(is_warm or is_uncached, 0, summed_up_tokens) as _written,
        _written * cache_write_1h_tokens / greatest(cache_write_tokens, 1) as cache_write_1h_tokens,
        _written - _written * _row.cache_write_1h_tokens / greatest(cache_write_tokens, 1) as cache_write_5m_tokens
    from _compacted('_smaller') as _row
)

select 'together' as lever, settings as size, saving_usd, error_usd, risk
from (select sum(paid_usd - cost_usd) as saving_usd from priced('_usage')), _plan
where saving_usd is not null;
