-- One row per matching subagent, with the thread that started it, if archived.
create macro _subagents() as table
select
    _child.thread_key, _child.session_key, _child.agent_id, _child.agent_name, _child.parent_agent_id, _child.parent_request_key,
    _child.is_fork, _child.is_warmup, _child.is_background, _child.started_at, _child.ended_at,
    _parent.thread_key as parent_thread_key
from _threads as _child
semi join matching_threads() using (thread_key)
left join _threads as _parent
    on _parent.session_key = _child.session_key and _parent.agent_id is not distinct from _child.parent_agent_id
where _child.agent_id is not null;

-- The rows of selected_threads() that are delegations: subagent runs that are no
-- fork and no Warmup, whether or not the parent's call survives.
--
-- column round_trips: Number of its responses.
-- column report_tokens: What it added to its parent: its report, estimated from its size. Null if none was found.
-- column parent_thread_key: The thread that started it. Null if that is not archived.
create macro selected_delegations() as table
select _runs.*, round_trips, estimated_tokens(report_bytes, bytes_per_token) as report_tokens, parent_thread_key
from selected_threads() as _runs
join (select thread_key, count(request_index) as round_trips from _requests group by thread_key) using (thread_key)
join (select thread_key, parent_thread_key from _subagents()) using (thread_key)
left join token_sizes using (model)
where is_delegation;

-- One row per subagent that passes every filter but time and model, with what it
-- did with its tools. Join it to selected_delegations() on thread_key.
--
-- column tool_calls: Number of its tool calls.
-- column files_read: Number of files that it read with Read.
-- column files_reread: How many of those its parent had read before it began.
-- column files_written: Number of files that it edited or wrote. What a shell command changes is not seen.
create macro subagent_tool_use() as table
with _children as (from _subagents())

from _tool_use('_children');

-- The same for some rows of _subagents(), given by name.
create macro _tool_use(children) as table
with _files as (
    select
        thread_key, file_path, count(*) as calls,
        min(called_at) filter (tool_name = 'Read' and is_error is not true) as read_at,
        bool_or(tool_name in ('Edit', 'MultiEdit', 'Write', 'NotebookEdit')) as is_written
    from _tool_calls
    semi join (select unnest([thread_key, parent_thread_key]) as thread_key from query_table(children)) using (thread_key)
    group by thread_key, file_path
)

select
    _child.thread_key,
    coalesce(sum(own.calls), 0)::bigint as tool_calls,
    count(own.file_path) filter (own.read_at is not null) as files_read,
    count(own.file_path) filter (own.read_at is not null and parent.read_at < _child.started_at) as files_reread,
    count(own.file_path) filter (own.is_written) as files_written
from query_table(children) as _child
left join _files as own using (thread_key)
left join _files as parent on parent.thread_key = parent_thread_key and parent.file_path = own.file_path
group by _child.thread_key;

-- One row: the median response of a main conversation, which is the yardstick of
-- a delegation. It takes the selected period of the matching sessions, whatever
-- model and agent type the filters ask for. All are null if there is none.
--
-- column main_new_tokens: Median of new_tokens.
-- column main_read_tokens: Median of cache_read_tokens.
-- column main_response_seconds: Median time from the line that prompted it to its first line.
create macro main_request_medians() as table
select
    median(new_tokens) as main_new_tokens,
    median(cache_read_tokens) as main_read_tokens,
    median(epoch(requested_at) - epoch(prompted_at)) as main_response_seconds
from requests semi join matching_threads() using (session_key)
where agent_id is null and kind = 'message' and is_in_period(requested_at);
