-- The settings among some levers, given by name, in force at once. The requests are replayed
-- in turn under the lifetime, without what is removed, with the compactions, and on the new models.
create macro _levers_together(replayed, levers) as table
with _settings as materialized (
    from query_table(levers) where lever in ('cache', 'compact', 'model', 'trim', 'unused')
),

_removed as (
    select thread_key, sum(tokens) as removed_tokens from (select unnest(removed, recursive := true) from _settings) group by thread_key
),

_planned as (
    select
        _request.*, _cache.target as to_ttl, if(kind = 'advisor' or not is_movable, null, _model.target) as to_model,
        coalesce(_compact.size, 1000000000) as compact_at,
        if(kind = 'message', coalesce(removed_tokens / count(request_index) over (partition by thread_key), 0), 0)::bigint as _less
    from query_table(replayed) as _request
    left join _removed using (thread_key)
    left join (from _settings where lever = 'cache') as _cache on _cache.subject = if(agent_id is null, 'main conversations', 'subagents')
    left join (from _settings where lever = 'model') as _model on _model.subject = agent_type
    left join (select size, 'main' as subject from _settings where lever = 'compact') as _compact on _compact.subject = agent_type
),

-- What is removed lies early in the context, so a request that read more than the shared prefix read it.
_smaller as (
    select * replace (
        greatest(context_tokens - _less, input_tokens) as context_tokens,
        previous_context_tokens - _less as previous_context_tokens,
        restart_tokens - _less as restart_tokens,
        if(cache_read_tokens > prefix_tokens + _less, cache_read_tokens - _less, least(cache_read_tokens, prefix_tokens)) as cache_read_tokens
    )
    from under_ttl('_planned', to_ttl)
),

_usage as (
    select
        coalesce(to_model, model) as model, speed, service_tier, inference_geo, provider, session_key, requested_at, web_searches, input_tokens,
        cost_usd as paid_usd, kept_tokens as context_tokens,
        output_tokens + summary_tokens as output_tokens,
        kept_read_tokens + if(is_warm, summed_up_tokens, 0) as cache_read_tokens,
        greatest(kept_tokens - kept_read_tokens - input_tokens, 0) + if(is_warm, 0, summed_up_tokens) as _written,
        _written * cache_write_1h_tokens / greatest(cache_write_tokens, 1) as cache_write_1h_tokens,
        _written - _written * _row.cache_write_1h_tokens / greatest(cache_write_tokens, 1) as cache_write_5m_tokens
    from _compacted('_smaller') as _row
    where (select count(*) from _settings) > 1
)

select 'together' as lever, (select count(*) from _settings) as size, sum(paid_usd - cost_usd) as saving_usd,
    (select sqrt(sum(error_usd ** 2)) from _settings) as error_usd,
    (select max(risk) from _settings) as risk
from priced('_usage')
having saving_usd is not null;
