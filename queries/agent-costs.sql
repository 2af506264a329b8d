-- What does each type of agent cost, and how much of that is start-up?
--
-- A run is a thread with a request in the period, and start-up is its first
-- request. A run that began earlier adds its later requests and no start-up.
-- Where start-up is much of the cost, the runs are short for what they load:
-- give each more to do, or fewer tools and instructions. `triage` weighs this.
--
-- The model is that of most requests. With --by, a run counts in every row in
-- which it made a request. Shares are of what has a price. A cost per run
-- is left out while any request under it has none.
--
-- topic: subagents
-- param by choice(model, effort): split each agent type by this
-- show: agent_type, model, effort, runs, cost_usd, cost_share, usd_per_run, requests_per_run,
--   startup_tokens_median, startup_cost_share
-- drop: requests_per_run, usd_per_run, startup_tokens_median, cost_share
-- total: cost_usd, cost_share
-- label cost_share: Share
-- label usd_per_run: Per run
-- label startup_tokens_median: Start-up tokens
-- label startup_cost_share: Start-up of cost
-- empty: no requests in this period
-- example: --since 30d
-- example: --by model
with labelled as not materialized (
    select *, case getvariable('by') when 'model' then model when 'effort' then coalesce(effort, 'not recorded') end as split
    from selected_requests()
),

runs as (
    select
        agent_type, split, thread_key,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        sum(new_tokens + cache_read_tokens) as total_input_tokens,
        any_value(context_tokens) filter (request_index = 1) as startup_tokens,
        any_value(cache_read_tokens) filter (request_index = 1) as startup_cached_tokens,
        any_value(cost_usd) filter (request_index = 1) as startup_usd
    from labelled
    group by all
),

models as (
    select agent_type, split, model
    from labelled
    group by agent_type, split, model
    qualify row_number() over (partition by agent_type, split order by count(*) desc, model) = 1
),

types as (
    select
        agent_type, split,
        count(*) as runs,
        count(*) filter (thread_key in (select thread_key from thread_labels() where is_fork)) as forks,
        sum(requests) as requests,
        sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        sum(startup_usd) as startup_usd,
        median(startup_tokens) as startup_tokens_median,
        median(startup_cached_tokens) as startup_cached_tokens_median,
        median(total_input_tokens) as total_input_tokens_median,
        sum(startup_tokens) / nullif(sum(total_input_tokens), 0) as startup_input_share
    from runs
    group by agent_type, split
),

whole as (
    select
        sum(cost_usd) as all_usd,
        sum(cost_usd) filter (agent_type <> 'main') as subagent_usd
    from types
)

select
    types.agent_type, model,
    if(getvariable('by') = 'effort', types.split, null) as effort,
    runs, forks, requests, unpriced_requests, cost_usd,
    priced_share(cost_usd, all_usd) as cost_share,
    if(types.agent_type = 'main', null, priced_share(cost_usd, subagent_usd)) as subagent_cost_share,
    if(unpriced_requests = 0, cost_usd / runs, null) as usd_per_run,
    requests / runs as requests_per_run,
    startup_tokens_median, startup_cached_tokens_median, total_input_tokens_median, startup_input_share, startup_usd,
    priced_share(startup_usd, cost_usd) as startup_cost_share
from types
join models on models.agent_type = types.agent_type and models.split is not distinct from types.split
cross join whole
order by cost_usd desc nulls last, types.agent_type, types.split;
