-- What changed on the day of each step. `nearby`, given by name, has the rows of _samples() around
-- each step_key, with their `shift` in active days from it, and with _model_lines().
create macro _step_causes(nearby) as table
with _threads_nearby as (select distinct thread_key from query_table(nearby)),

_loaded as (
    select thread_key, 'instructions' as kind, main_path as name, sum(chars) as chars
    from instruction_files semi join _threads_nearby using (thread_key)
    where is_startup
    group by all
    union by name
    select thread_key, if(source = 'skills', 'skill', 'MCP server') as kind, name
    from (select distinct thread_key, cause_key from _entries semi join _threads_nearby using (thread_key))
    join _causes using (cause_key)
    where source in ('skills', 'mcp_definitions')
    union by name
    select thread_key, 'MCP server' as kind, mcp_server as name
    from tool_calls semi join _threads_nearby using (thread_key)
    where mcp_server is not null
),

_counted as (
    select *, count(*) over (partition by step_key, shift) as samples_that_day from query_table(nearby)
),

_settings as (
    select step_key, shift, samples_that_day, unnest(['client', 'effort']) as kind, unnest([client_version, effort]) as name from _counted
    union all by name
    select step_key, shift, samples_that_day, kind, name, chars from _counted join _loaded using (thread_key)
),

-- The share of samples that had each setting: on the day before, on the day, and on all the days of each side.
_shares as (
    select
        step_key, kind, name,
        sum((shift = -1)::integer / samples_that_day) as eve_share, sum((shift = 0)::integer / samples_that_day) as day_share,
        sum((shift < 0)::integer / samples_that_day) / any_value(days_before) as before_share,
        sum((shift >= 0)::integer / samples_that_day) / any_value(days_after) as after_share,
        coalesce(median(chars) filter (shift = 0), 0) - coalesce(median(chars) filter (shift = -1), 0) as added_chars
    from _settings
    join (select step_key, -min(shift) as days_before, max(shift) + 1 as days_after from _counted group by all) using (step_key)
    where name is not null
    group by all
),

-- A setting has come or gone if it crossed one half that day, and stayed so. A client may soon be replaced again.
_moves as (
    select
        *,
        eve_share <= 0.49 and day_share > 0.49 and before_share < 0.2 and (after_share > 0.66 or kind = 'client') as has_come,
        eve_share > 0.49 and day_share <= 0.49 and before_share > 0.66 and after_share < 0.2 as has_gone,
        arg_max(name, (eve_share, name)) filter (eve_share > 0) over (partition by step_key, kind) as usual_name,
        -- What an older client did not record is not new.
        bool_or(kind = 'client' and eve_share > 0.49 and _version_numbers(name) < [2, 1, 258]) over (partition by step_key)
            and bool_or(kind = 'client' and has_come) over (partition by step_key) as may_be_newly_recorded
    from _shares
),

_changes as (
    select step_key, 1 as rank, kind || ' ' || coalesce(usual_name, 'unrecorded') || ' → ' || name as change
    from _moves
    where kind in ('client', 'effort') and has_come and (usual_name is not null or not may_be_newly_recorded)
    union
    select step_key, 2, 'model ' || replaced_model || ' → ' || model
    from _counted
    where shift = 0 and replaced_model is not null and first_day >= previous_day
    union
    select step_key, 3, parse_filename(name, 'both_slash') || ' ' || signed_count(added_chars) || ' characters'
    from _moves
    where abs(added_chars) >= 500 and (has_come and not may_be_newly_recorded or has_gone or least(eve_share, day_share) > 0)
    union
    select step_key, 4, if(count(*) > 3, count(*) || ' ' || kind || 's', kind || ' ' || string_agg(name, ', ' order by name)) || if(has_come, ' added', ' removed')
    from _moves
    where kind in ('skill', 'MCP server') and (has_come and not may_be_newly_recorded or has_gone)
    group by step_key, kind, has_come
)

select step_key, list(change order by rank, change) as causes
from _changes
group by step_key;
