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
    select _movable.*, cheaper_model
    from _movable
    join (from _usual join cheaper_models() using (model)) using (agent_type)
)

select
    'model' as lever, agent_type as subject, cheaper_model as target,
    sum(cost_usd - what_if_usd) as saving_usd, sum(if(cost_usd is null, 0, what_if_usd)) / 3 as error_usd, 'quality' as risk
from repriced('_moved', cheaper_model, null)
group by agent_type, cheaper_model;
