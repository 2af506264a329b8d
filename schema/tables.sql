-- The tables that resolve/ and ledger/ fill. They hold no time zone, so that applies
-- at query time. Each has a session_key, by which an update deletes the rows of the
-- sessions that it resolves again.

-- One row per billed model call; see the view requests.
create table _requests (
    request_key bigint, session_key bigint, thread_key bigint, prompt_key bigint, message_id varchar, kind varchar,
    requested_at timestamptz, ended_at timestamptz, prompted_at timestamptz, request_index integer, compactions_before integer,
    model varchar, raw_model varchar, provider varchar, speed varchar, service_tier varchar, inference_geo varchar,
    input_tokens bigint, cache_write_5m_tokens bigint, cache_write_1h_tokens bigint, cache_read_tokens bigint,
    output_tokens bigint, context_tokens bigint, web_searches bigint, is_output_final boolean,
    machine varchar, git_branch varchar, client_version varchar, effort varchar,
    skill varchar, plugin varchar, mcp_server varchar, cache_miss_reason varchar,
    line_count bigint, first_output_tokens bigint, summed_input_tokens bigint, summed_cache_write_tokens bigint,
    summed_cache_write_1h_tokens bigint, summed_cache_read_tokens bigint, summed_output_tokens bigint,
    version_at timestamptz, position bigint, thinking_key bigint, thinking_bytes bigint, reply_key bigint, reply_bytes bigint,
    unlogged_output_tokens bigint default 0,
    input_price double, cache_write_5m_price double, cache_write_1h_price double, cache_read_price double, output_price double
);

-- One row per response, with the one before it in its thread; see selected_cache_writes().
create table _predecessors (
    session_key bigint, request_key bigint, previous_context_tokens bigint, previous_cached_tokens bigint, gap_seconds double,
    previous_ttl_seconds integer, is_model_switch boolean, is_after_compaction boolean
);

-- One row per tool call; see the view tool_calls.
create table _tool_calls (
    session_key bigint, thread_key bigint, request_key bigint, tool_use_id varchar, tool_name varchar, file_path varchar,
    skill varchar, subagent_type varchar, description varchar, is_background boolean,
    called_at timestamptz, returned_at timestamptz, result_chars bigint, result_bytes bigint, is_error boolean,
    is_async boolean, started_agent_id varchar, workflow_run_id varchar, web_searches bigint,
    label varchar, input_key bigint, input_version_at timestamptz, input_position bigint, input_bytes bigint,
    result_key bigint, result_version_at timestamptz, result_position bigint, unsized_tokens bigint
);

-- One row per event that a public view or the ledger reads. etl/transcript lists the kinds.
create table _events (
    event_key bigint, session_key bigint, thread_key bigint, position bigint, logged_at timestamptz, requests_before integer,
    kind varchar, name varchar, detail varchar, chars bigint, bytes bigint, content_hash varchar, sections varchar,
    tokens_before bigint, tokens_after bigint, client_cost_usd double, main_path varchar, named_at timestamptz,
    version_at timestamptz, item_key bigint, ordinal bigint, parent_key bigint, list_key bigint, unsized_tokens bigint
);

-- One row per thread, with what filters need to know of its session. owner_keys are
-- the threads that paid for lines of which it holds copies.
create table _threads (
    thread_key bigint, session_key bigint, session_id varchar, agent_id varchar, agent_type varchar, agent_name varchar,
    parent_agent_id varchar, top_agent_id varchar, depth integer, description varchar,
    parent_call_id varchar, parent_request_key bigint, workflow_run_id varchar, forked_from_key bigint, history_key bigint, history_until timestamptz,
    instructed_by_key bigint,
    owner_keys bigint[], is_fork boolean, is_warmup boolean, is_background boolean, report_chars bigint, report_bytes bigint,
    started_at timestamptz, ended_at timestamptz, machine varchar, cwd varchar, client_version varchar,
    project varchar, session_started_at timestamptz, session_has_subagents boolean
);

-- One row per session that has a dated line.
create table _sessions (
    session_key bigint, session_id varchar, project varchar, title varchar, started_at timestamptz, ended_at timestamptz,
    machine varchar, entrypoint varchar, team_name varchar, has_subagents boolean, forked_from_session_id varchar,
    opening_version_at timestamptz, opening_position bigint
);

-- One row per step that shows how many bytes its model takes for a token.
create table _token_samples (
    session_key bigint, model varchar, requested_at timestamptz, bytes_per_token double
);

-- One row per layer: a run of a thread's context that the same requests held, and
-- that each read from the cache wholly or not at all. Layers are numbered from 1 as
-- they come, and the next layers_above of them lay above this one at some time.
create table _layers (
    session_key bigint, thread_key bigint, layer integer, layers_above integer, first_request integer, last_request integer
);

-- One row per item and layer that it has tokens in. It is moved if it was in an earlier
-- place before. The first row of an item of output has the index of the request that
-- wrote it. Output or a result that was never sent has the layer 0.
create table _entries (
    session_key bigint, thread_key bigint, item_key bigint, line_thread_key bigint, line_version bigint, line_position bigint,
    cause_key bigint, layer integer, tokens bigint, is_moved boolean, written_by integer, output_tokens bigint
);

-- One row per response, with the last layer that it read from the cache, the last
-- that had been cached, and the last that it held. 0 is none.
create table _cuts (
    session_key bigint, thread_key bigint, request_key bigint, read_layer integer, cached_layer integer, top_layer integer,
    read_tokens bigint, resent_tokens bigint, unlogged_tokens bigint
);
