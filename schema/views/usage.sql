-- The rows of selected_requests(), ready to sum: `requests`, `unpriced_requests`, each class of
-- token, `total_tokens` and `cost_usd`, beside the columns that reports group by.
create macro selected_usage() as table
select
    * exclude (input_tokens, output_tokens, cache_write_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens, cost_usd),
    1 as requests,
    (cost_usd is null)::integer as unpriced_requests,
    input_tokens, output_tokens, cache_write_tokens, cache_write_5m_tokens, cache_write_1h_tokens, cache_read_tokens,
    new_tokens + cache_read_tokens + output_tokens as total_tokens,
    cost_usd
from selected_requests();

-- Whether a column of selected_usage() is one to sum:
-- `sum(columns(lambda name: is_usage_column(name)))`.
create macro is_usage_column(name) as
regexp_full_match(name, '(unpriced_)?requests|(input|output|cache_.*|total)_tokens|cost_usd');

-- selected_usage() summed by a list of dimensions: `from usage_by(['week', 'project'])`. They are
-- day, week, month, project, branch, model, version, effort, agent_type, entrypoint and machine.
-- Each is a column, which is null unless it is in the list. The variable
-- `start_of_week` may be `sunday` or `saturday`.
--
-- column models: The models of the row's requests, by name.
create macro usage_by(dimensions) as table
-- Time zones are slow, and all their days begin on a quarter of an hour.
with _quarters as (
    select
        if(list_has_any(dimensions, ['day', 'week', 'month']), epoch_us(requested_at) // 900000000, null) as quarter,
        if('project' in dimensions, project, null) as project,
        if('branch' in dimensions, git_branch, null) as branch,
        if('version' in dimensions, client_version, null) as version,
        if('effort' in dimensions, effort, null) as effort,
        if('agent_type' in dimensions, agent_type, null) as agent_type,
        if('entrypoint' in dimensions, session_key, null) as session_key,
        if('machine' in dimensions, machine, null) as machine,
        model,
        sum(columns(lambda name: is_usage_column(name))),
        sum(unlogged_usd) as unlogged_usd
    from selected_usage()
    group by all
),

_days as (
    select
        *, to_timestamp(quarter * 900)::date as _day,
        (isodow(_day) + case getvariable('start_of_week') when 'sunday' then 0 when 'saturday' then 1 else 6 end)::integer % 7 as _days_into_week
    from _quarters
    left join (select session_key, entrypoint from _sessions) using (session_key)
)

select
    if('day' in dimensions, _day, null) as day,
    if('week' in dimensions, _day - _days_into_week, null) as week,
    if('month' in dimensions, strftime(_day, '%Y-%m'), null) as month,
    project, branch, if('model' in dimensions, model, null) as model, version, effort, agent_type, entrypoint, machine,
    sum(columns(lambda name: is_usage_column(name))),
    list(distinct model order by model) as models,
    sum(unlogged_usd) as unlogged_usd
from _days
group by all;

-- selected_usage() summed by `day` and `model`.
create macro daily_usage() as table
select day, model, columns(lambda name: is_usage_column(name)) from usage_by(['day', 'model']);
