-- How did a session's context and cost grow, request by request?
--
-- The main conversation of the session that --session names, or else of the
-- latest one. `threads` lists its subagents, and --agent follows one of them.
--
-- The cause is that of most of a request's cache writes: `startup`, `new` content,
-- or a cache rebuilt after a `compaction`, a `model_switch`, a `prefix_change` or
-- because it had `expired`. A call billed beside a response has its kind there.
-- The running cost is that of the rows shown, so without other threads.
--
-- topic: sessions
-- param agent text: follow the subagent with this `id` or prefix
-- show: request_index, requested_at, context_tokens, cache_read_tokens, cache_write_tokens, cause, cost_usd, running_usd
-- drop: cache_read_tokens
-- total: cache_read_tokens, cache_write_tokens, cost_usd
-- label request_index: #
-- narrows: always
-- empty: this thread has no requests of its own in this period: `cclake query threads` lists the others
-- example: --session 3f2a
-- example: --session 3f2a --agent a81d
with wanted as (
    -- The id may be typed as it is in the file's name, with `agent-` before it.
    select regexp_replace(lower(getvariable('agent')::varchar), '^agent-', '') as prefix
),

candidates as (
    select thread_key, coalesce(agent_id, session_id) as id
    from threads semi join matching_threads() using (thread_key), wanted
    where if(prefix is null, agent_id is null and session_id in (select named_session_id from focused_sessions()), starts_with(lower(agent_id), prefix))
    qualify rank() over (order by lower(agent_id) = prefix desc) = 1
),

followed as (
    select case
        when count(*) > 1 then error(format('{} threads fit, such as {} and {}: name one with --session and --agent', count(*), min(id), max(id)))
        when count(*) = 0 and getvariable('agent') is not null
            then error('no subagent id begins with ' || getvariable('agent') || ': `cclake query threads` lists them')
        else min(thread_key)
    end as thread_key
    from candidates
),

tools as (
    select request_key, list(tool_name order by called_at, tool_use_id) as tools
    from tool_calls semi join followed using (thread_key)
    group by request_key
),

-- A request that is no response has no index. An advisor call is listed just before
-- its response, and a compaction before the next one.
steps as (
    select
        *,
        coalesce(
            max(request_index) over (partition by message_id, requested_at),
            min(request_index) over (order by requested_at desc)
        ) as place
    from selected_cache_writes() semi join followed using (thread_key)
)

select
    request_index, requested_at, gap_seconds, kind, model, context_tokens,
    input_tokens, cache_read_tokens, cache_write_tokens, rebuilt_tokens,
    if(kind = 'message', cause, kind) as cause,
    output_tokens, tools, cost_usd,
    if(count(*) over so_far = count(cost_usd) over so_far, sum(cost_usd) over so_far, null) as running_usd,
    (cost_usd is null)::integer as unpriced_requests, session_id, agent_id
from steps left join tools using (request_key)
window so_far as (order by place, request_index nulls first, requested_at, request_key)
order by place, request_index nulls first, requested_at, request_key;
