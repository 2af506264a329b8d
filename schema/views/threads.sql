-- One row per thread that made a request.
create view _thread_totals as
select
    session_key, thread_key,
    count(*) as requests,
    count(*) - count(cost_usd) as unpriced_requests,
    sum(columns('^(input|cache_write_5m|cache_write_1h|cache_read|output)_tokens$'))::bigint,
    sum(cost_usd) as cost_usd,
    max(context_tokens) as peak_context_tokens,
    any_value(model) filter (request_index = 1) as model,
    any_value(effort) filter (request_index = 1) as effort,
    any_value(requested_at) filter (request_index = 1) as first_requested_at,
    any_value(context_tokens) filter (request_index = 1) as startup_tokens,
    any_value(cache_read_tokens) filter (request_index = 1) as startup_cached_tokens,
    any_value(cost_usd) filter (request_index = 1) as startup_usd
from _with_costs('_requests')
-- By both, so that a filter on either reaches the requests.
group by session_key, thread_key;

-- One row per main conversation or subagent run. Its figures are its own,
-- without those of the subagents that it started.
--
-- column agent_name: Name of a teammate or a named subagent, or null.
-- column parent_agent_id: Subagent that started it. Null if the main conversation did.
-- column top_agent_id: Its ancestor of depth 1, or itself. Null in a main conversation.
-- column depth: 0 for a main conversation, 1 for its subagents, and so on.
-- column description: The task, as the parent described it. Null if not recorded.
-- column model: Model of its first request. Null if it made none.
-- column effort: Effort setting of its first request, or null.
-- column started_at: Time of its first own line.
-- column first_requested_at: Time of its first own request. Null if it made none.
-- column ended_at: Time of its last line.
-- column startup_tokens: Context of its first own request. Null if it made none.
-- column startup_cached_tokens: The part of startup_tokens that was read from the cache.
-- column startup_usd: Cost of its first own request in US dollars.
-- column peak_context_tokens: Largest context of any of its requests.
-- column instruction_chars: Characters of the instruction files loaded at start-up; a fork has its origin's. Null if unknown.
-- column instruction_bytes: The same in bytes of UTF-8.
-- column instruction_source: How that is known: `recorded` or `inferred`. Null if it is not.
-- column is_fork: Whether it began with the history of another thread.
-- column is_warmup: Whether it is a Warmup agent, which the client starts by itself.
-- column is_background: Whether its parent went on without waiting for it.
-- column is_fresh_start: Whether it made a request and is no fork or Warmup, so that its start-up is its own.
-- column is_delegation: Whether it is a subagent with a fresh start.
-- column report_chars: Characters of the report that its parent got. Null if none was found.
-- column report_bytes: The same in bytes of UTF-8.
-- column parent_call_id: The tool call that started it, or null.
-- column parent_request_key: The request that made that call. Null if it is not archived.
-- column forked_from_key: The thread_key of the thread whose history it repeats, or null.
-- column workflow_run_id: The workflow run that it is part of, or null.
-- column cwd: Its first working directory, or null.
create view threads as
select
    session_id, agent_id, agent_type, agent_name, parent_agent_id, top_agent_id, depth, description, project,
    model, effort, started_at, first_requested_at, ended_at,
    coalesce(requests, 0) as requests,
    coalesce(unpriced_requests, 0) as unpriced_requests,
    coalesce(input_tokens, 0) as input_tokens,
    coalesce(cache_write_5m_tokens, 0) as cache_write_5m_tokens,
    coalesce(cache_write_1h_tokens, 0) as cache_write_1h_tokens,
    coalesce(cache_write_5m_tokens + cache_write_1h_tokens, 0) as cache_write_tokens,
    coalesce(cache_read_tokens, 0) as cache_read_tokens,
    coalesce(output_tokens, 0) as output_tokens,
    coalesce(input_tokens + cache_write_5m_tokens + cache_write_1h_tokens, 0) as new_tokens,
    if(requests is null, 0, cost_usd) as cost_usd,
    startup_tokens, startup_cached_tokens, startup_usd, peak_context_tokens,
    instruction_chars, instruction_bytes, instruction_source,
    is_fork, is_warmup, is_background,
    requests is not null and not is_fork and not is_warmup as is_fresh_start,
    agent_id is not null and is_fresh_start as is_delegation,
    report_chars, report_bytes, parent_call_id, workflow_run_id, client_version, cwd, machine,
    session_started_at, session_has_subagents, thread_key, session_key, parent_request_key, forked_from_key
from _threads
left join _thread_totals using (session_key, thread_key)
left join _instruction_sizes using (thread_key);
