-- The tokens in a text of so many bytes of UTF-8, estimated at three bytes each.
-- That fits code, tool output and Japanese, and overstates English prose.
create macro estimated_tokens(bytes) as bytes / 3;

-- The rows of selected_threads() that are delegations: subagent runs that are no
-- fork and no Warmup, whether or not the parent's call survives.
--
-- column round_trips: Number of its responses.
-- column report_tokens: What it added to its parent: its report, estimated from its size. Null if none was found.
-- column parent_thread_key: The thread that started it. Null if that is not archived.
create macro selected_delegations() as table
select _runs.*, round_trips, estimated_tokens(_runs.report_bytes) as report_tokens, _parent.thread_key as parent_thread_key
from selected_threads() as _runs
join (select thread_key, count(request_index) as round_trips from _requests group by thread_key) using (thread_key)
left join _threads as _parent
    on _parent.session_key = _runs.session_key and _parent.agent_id is not distinct from _runs.parent_agent_id
where is_delegation;
