-- One row per sample: the work of one agent type in one session, under one model, client
-- and effort. Its requests are not independent, so they count once, on the day of the first.
-- It reaches 45 days before `first_day`, for a step to have something to be compared with.
create macro _samples(first_day) as table
with _responses as not materialized (
    from requests_of_any_time()
    where kind = 'message' and context_tokens > 0
        and requested_at >= coalesce(start_of_day(first_day::date - 45), '-infinity')
        and requested_at < coalesce(start_of_day(getvariable('until')::date + 1), 'infinity')
),

-- These two do not ask which responses are selected, which would take another pass over those.
_results as (
    select
        request_key, count(*) as results, count(*) filter (is_error) as errors, sum(result_bytes)::bigint as result_bytes,
        sum(ln(result_bytes + 30)) as log_result_bytes
    from _tool_calls
    where result_bytes is not null and (called_at < start_of_day(first_day::date - 46)) is not true
    group by request_key
),

-- A start without its brief, whose size is the user's own doing.
_starts as (
    select thread_key, estimated_tokens(coalesce(sum(bytes), 0)) as brief_tokens
    from (select thread_key from _threads where not is_fork and not is_warmup)
    left join (select thread_key, bytes from _events where kind = 'prompt' and requests_before = 0) using (thread_key)
    group by thread_key
),

_measured as (
    select
        *,
        if(cache_write_1h_tokens > cache_write_5m_tokens, cache_write_1h_price, cache_write_5m_price) as write_price,
        -- Nothing that the user did explains a rebuild here.
        gap_seconds <= previous_ttl_seconds and coalesce(rebuild_cause, '') not in ('compaction', 'model_switch') as is_warm,
        rebuilt_tokens > previous_context_tokens / 10 as is_rebuilt
    from _with_causes('_responses')
    left join _results using (request_key)
    left join _starts using (thread_key)
)

select
    session_key, coalesce(project, '') as project, agent_type, model, client_version, effort,
    min(requested_at)::date as day, min(thread_key) as thread_key,
    count(*) as requests, sum(is_output_final::integer) as final_requests,
    avg(if(request_index = 1 and brief_tokens < context_tokens, context_tokens - brief_tokens, null)) as startup_tokens,
    avg(if(is_output_final, output_tokens, null)) as output_tokens, avg(if(is_output_final, ln(output_tokens + 10), null)) as log_output,
    sum(results) as results, sum(errors) as errors, sum(result_bytes) as result_bytes, sum(log_result_bytes) / sum(results) as log_result,
    sum(is_warm::integer) as warm_requests, avg(if(is_warm, is_rebuilt::integer, null)) as rebuild_rate,
    _written_ttl(sum(cache_write_5m_tokens), sum(cache_write_1h_tokens)) as ttl_seconds,
    avg(cost_usd) as request_usd,
    sum(output_price) as output_usd_per_token,
    sum(if(request_index = 1 or is_rebuilt, write_price, cache_read_price)) as startup_usd_per_token,
    -- A token that is added is written, and then read as often as the others are.
    avg(write_price) + avg(cache_read_price) * sum(cache_read_tokens) / greatest(sum(cache_write_tokens + input_tokens), 1) as added_usd_per_token,
    sum(if(is_warm, previous_context_tokens * (write_price - cache_read_price), 0)) as all_rebuilt_usd,
    sum(
        (startup_write_tokens + new_write_tokens) * (cache_write_1h_price - cache_write_5m_price)
        - if(gap_seconds > 300 and gap_seconds <= 3600, previous_context_tokens * (cache_write_5m_price - cache_read_price), 0)
    ) as longer_ttl_usd
from _measured
group by 1, 2, 3, 4, 5, 6;

-- One row per metric of each row of _samples(), given by name. `y` is what is tested: a rate, which
-- has `trials`, or else a mean of logarithms, which a few huge values do not sway. usd_per_unit
-- is what the sample would have cost more had its value been larger by one.
create macro _metrics(samples) as table
select project, agent_type, model, day, unnest(measure)
from (
    select project, agent_type, model, day, unnest([
        {metric: 'startup_tokens', value: startup_tokens, y: ln(startup_tokens), trials: null, usd_per_unit: startup_usd_per_token},
        {metric: 'cache_lifetime', value: ttl_seconds, y: ln(ttl_seconds), trials: null, usd_per_unit: longer_ttl_usd / (3600 - 300)},
        {metric: 'rebuild_rate', value: rebuild_rate, y: rebuild_rate, trials: warm_requests, usd_per_unit: all_rebuilt_usd},
        -- A failed call costs another request.
        {metric: 'tool_error_rate', value: errors / results, y: errors / results, trials: results, usd_per_unit: results * request_usd},
        -- A client that logs only some final counts does not log a fair sample of them.
        {
            metric: 'output_tokens', value: output_tokens, y: if(final_requests >= greatest(3, 0.9 * requests), log_output, null),
            trials: null, usd_per_unit: output_usd_per_token + requests * added_usd_per_token
        },
        {
            metric: 'result_tokens', value: estimated_tokens(result_bytes) / results, y: if(results >= 3, log_result, null),
            trials: null, usd_per_unit: results * added_usd_per_token
        }
    ]) as measure
    from query_table(samples)
)
where measure.y is not null;

-- One row per model of each project and agent type in _samples(), given by name. A model
-- that took over from another is in that one's `line`, and so is compared with it.
-- Models that are used side by side are never compared.
create macro _model_lines(samples) as table
with recursive _spans as (
    select
        project, agent_type, model, regexp_extract(model, '-([a-z]+)', 1) as family, count(*) as uses,
        min(day) as first_day, max(day) as last_day, first_day <= min(min(day)) over (partition by agent_type, model) + 2 as is_new_everywhere
    from query_table(samples)
    group by project, agent_type, model
),

-- Each old model has one heir, by preference of its own family. A move to another family that was in use already is a shift.
_heirs as (
    select _old.project, _old.agent_type, _old.model as replaced_model, _new.model, (_old.family = _new.family, _old.uses, _new.uses) as claim
    from _spans as _old
    join _spans as _new using (project, agent_type)
    where _old.first_day < _new.first_day and _old.last_day between _new.first_day - 14 and _new.first_day + 1
        and (_old.family = _new.family or _new.is_new_everywhere and least(_old.uses, _new.uses) >= 3)
    qualify row_number() over (partition by _old.project, _old.agent_type, _old.model order by claim desc, _new.model) = 1
),

_successions as materialized (
    select project, agent_type, model, first_day, arg_max(replaced_model, (claim, replaced_model)) as replaced_model
    from _spans left join _heirs using (project, agent_type, model)
    group by all
),

_lines as (
    select *, model as line from _successions where replaced_model is null
    union all
    select _next.*, line
    from _successions as _next
    join _lines on _lines.project = _next.project and _lines.agent_type = _next.agent_type and _lines.model = _next.replaced_model
)

from _lines;
