-- One row per tool call, with its result.
--
-- column tool_use_id: Id of the call. Gateways reuse theirs.
-- column tool_name: Name of the tool, such as `Read` or `mcp__github__get_issue`.
-- column mcp_server: Server of an MCP tool. Null for any other.
-- column file_path: The file that it read or wrote. Null for other tools.
-- column skill: The skill that a Skill call loaded, or null.
-- column subagent_type: The type that an Agent call asked for, or null.
-- column description: The task of an Agent call, or null.
-- column started_agent_id: The subagent that its result names, or null.
-- column called_at: When the model made the call.
-- column returned_at: When the result came. Null if it never did.
-- column duration_seconds: Seconds between the two, any wait for permission included.
-- column result_chars: Characters of text in the result. Null without a result.
-- column result_bytes: The same in bytes of UTF-8.
-- column is_error: Whether the result is marked as an error. False without a result.
-- column request_key: The request that made the call.
-- column input_key: The item_key of its input in ledger().
-- column result_key: That of its result. Null without one.
create view tool_calls as
select
    session_id, agent_id, agent_type, project, tool_use_id, tool_name,
    if(starts_with(tool_name, 'mcp__'), split_part(tool_name, '__', 2), null) as mcp_server,
    file_path, skill, subagent_type, calls.description, started_agent_id, called_at, returned_at,
    if(returned_at >= called_at, (epoch_us(returned_at) - epoch_us(called_at)) / 1e6, null) as duration_seconds,
    result_chars, result_bytes, coalesce(is_error, false) as is_error,
    request_key, thread_key, calls.session_key, input_key, result_key
from _tool_calls as calls
join _threads using (thread_key);
