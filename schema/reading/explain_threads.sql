-- The rows of ask.ExplainedThread, the main conversation first and then the dearest.
with totals as (
    select
        thread_key,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        count(distinct prompt_key) as prompts,
        sum(cost_usd) as cost_usd,
        sum(unlogged_usd) as unlogged_usd,
        list(distinct model) as models,
        list(context_tokens order by request_index) filter (kind = 'message') as context_tokens
    from selected_requests()
    group by thread_key
)

select
    agent_id, agent_type, description, is_warmup, requests, unpriced_requests, prompts, cost_usd, unlogged_usd, list_sort(models) as models,
    if(agent_id is null, context_tokens, null) as context_tokens,
    (select list(requests_before + 1 order by requests_before) from _events where kind = 'compaction' and _events.thread_key = totals.thread_key)
        as compactions
from totals
join _threads using (thread_key)
order by agent_id is not null, cost_usd desc nulls last, agent_id
