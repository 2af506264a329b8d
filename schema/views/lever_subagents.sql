-- One row per type of subagent, with the signs of waste in it. It takes by name rows of _delegated_runs(), with their own totals.
create macro _subagent_signs(run_rows) as table
with _measured as (
    select
        *,
        is_background
            or coalesce(max(ended_at) over (siblings rows between unbounded preceding and 1 preceding) > started_at, false)
            or coalesce(lead(started_at) over siblings < ended_at, false) as is_parallel
    from query_table(run_rows)
    left join _tool_use(run_rows) using (thread_key)
    window siblings as (partition by session_key, parent_agent_id order by started_at, agent_id)
),

_types as (
    select
        agent_type,
        mode(model order by model) as model,
        count(*) as runs,
        sum(unpriced_requests) as unpriced_requests,
        sum(cost_usd) as cost_usd,
        median(round_trips) as round_trips_median,
        priced_share(sum(startup_usd), sum(cost_usd)) as startup_cost_share,
        sum(files_reread) / nullif(sum(files_read), 0) as reread_share,
        avg((model = parent_model)::integer) as same_model_share,
        avg(is_parallel::integer) as parallel_share,
        avg((files_written > 0)::integer) as writing_share,
        avg(is_repeat::integer) as repeat_share,
        sum(startup_input_usd * is_repeat::integer) as batch_saving_usd
    from _measured
    group by agent_type
)

select
    *,
    list_filter([
        if(runs < 5, 'rarely used', null),
        if(startup_cost_share >= 1 / 3, 'start-up heavy', null),
        if(reread_share >= 0.5, 'rereads files', null),
        if(same_model_share > 0.5, 'parent''s model', null)
    ], lambda sign: sign is not null) as for_folding,
    list_filter([
        if(parallel_share >= 0.5, 'runs in parallel', null),
        if(writing_share = 0, 'never writes', null)
    ], lambda sign: sign is not null) as against_folding
from _types;
