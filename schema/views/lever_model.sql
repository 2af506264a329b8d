-- The work of each agent type, in rows of `requests` given by name, on the newest model of the
-- family below its usual one. A setting moves all runs of a type. Another model has
-- its own tokenizer and takes its own steps, so a third of the new cost is the error.
create macro _model_lever(request_rows) as table
with _movable as (
    from query_table(request_rows) where kind <> 'advisor'
),

_usual as (
    select agent_type, arg_max(model, (usd, model)) as model
    from (select agent_type, model, sum(cost_usd) as usd from _movable group by all)
    where usd is not null
    group by agent_type
),

_moved as (
    select
        agent_type, cheaper_model as model, cost_usd as paid_usd, provider, speed, service_tier, inference_geo, session_key, requested_at,
        context_tokens, web_searches, input_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens, output_tokens
    from _movable
    join (from _usual join cheaper_models() using (model)) using (agent_type)
)

select
    'model' as lever, agent_type as subject, model as target,
    sum(paid_usd - cost_usd) as saving_usd, sum(if(paid_usd is null, 0, cost_usd)) / 3 as error_usd, 'quality' as risk
from priced('_moved')
group by agent_type, model;
