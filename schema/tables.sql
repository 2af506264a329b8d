-- The tables that the catalog stores. They hold no price and no time zone, so
-- both apply at query time. Those with a session_key are filled by resolve/,
-- the others by append/.

-- One row per billed model call; see the view requests.
create table _requests (
    request_key bigint, session_key bigint, thread_key bigint, prompt_key bigint, message_id varchar, kind varchar,
    requested_at timestamptz, ended_at timestamptz, prompted_at timestamptz, request_index integer, compactions_before integer,
    model varchar, raw_model varchar, speed varchar, service_tier varchar, inference_geo varchar,
    input_tokens bigint, cache_write_5m_tokens bigint, cache_write_1h_tokens bigint, cache_read_tokens bigint,
    output_tokens bigint, context_tokens bigint, web_searches bigint, is_output_final boolean,
    machine varchar, git_branch varchar, client_version varchar, effort varchar,
    skill varchar, plugin varchar, mcp_server varchar, cache_miss_reason varchar,
    line_count bigint, first_output_tokens bigint, summed_input_tokens bigint, summed_cache_write_tokens bigint,
    summed_cache_write_1h_tokens bigint, summed_cache_read_tokens bigint, summed_output_tokens bigint
);

-- One row per tool call; see the view tool_calls.
create table _tool_calls (
    session_key bigint, thread_key bigint, request_key bigint, tool_use_id varchar, tool_name varchar, file_path varchar,
    skill varchar, subagent_type varchar, description varchar, is_background boolean,
    called_at timestamptz, returned_at timestamptz, result_chars bigint, result_bytes bigint, is_error boolean,
    is_async boolean, started_agent_id varchar, workflow_run_id varchar, web_searches bigint
);

-- One row per event that a public view shows. etl/transcript lists the kinds.
create table _events (
    event_key bigint, session_key bigint, thread_key bigint, position bigint, logged_at timestamptz, requests_before integer,
    kind varchar, name varchar, detail varchar, chars bigint, bytes bigint, content_hash varchar, sections varchar,
    tokens_before bigint, tokens_after bigint, client_cost_usd double
);

-- One row per thread, with what filters need to know of its session.
create table _threads (
    thread_key bigint, session_key bigint, session_id varchar, agent_id varchar, agent_type varchar, agent_name varchar,
    parent_agent_id varchar, top_agent_id varchar, depth integer, description varchar,
    parent_call_id varchar, parent_request_key bigint, workflow_run_id varchar, forked_from_key bigint, instructed_by_key bigint,
    is_fork boolean, is_warmup boolean, is_background boolean, report_chars bigint, report_bytes bigint,
    started_at timestamptz, ended_at timestamptz, machine varchar, cwd varchar, client_version varchar,
    project varchar, session_started_at timestamptz, session_has_subagents boolean
);

-- One row per session that has a dated line.
create table _sessions (
    session_key bigint, session_id varchar, project varchar, title varchar, started_at timestamptz, ended_at timestamptz,
    machine varchar, entrypoint varchar, team_name varchar, has_subagents boolean, forked_from_session_id varchar
);

-- One row per summary and line that it sums up.
create table _summaries (summed_session_key bigint, title varchar, logged_at timestamptz);

-- One row per archived piece of a transcript.
create table _pieces (
    session_id varchar, path varchar, byte_offset bigint, hash_through varchar, supersedes varchar, is_redacted boolean,
    version_at timestamptz, archived_at timestamptz
);

-- One row per unread line, and per unknown type of line in a piece.
create table _oddities (
    session_id varchar, path varchar, line_number bigint, lines bigint, problem varchar, line_type varchar,
    hash_through varchar, version_at timestamptz
);

-- One row per file of each version that `snapshot --git-history` archived.
create table _git_instructions (
    folder varchar, commit_id varchar, committed_at timestamptz, path varchar, scope varchar,
    chars bigint, bytes bigint, content_hash varchar, sections varchar
);
