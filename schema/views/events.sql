create view _thread_events as
select session_id, agent_id, agent_type, project, _events.*
from _events join _threads using (thread_key);

-- One row per compaction of a thread's context.
--
-- column compacted_at: When it happened.
-- column trigger: `auto` or `manual`. Null if not recorded.
-- column tokens_before: Context before it, by the client's count. Null if not recorded.
-- column tokens_after: Context after it. Null if not recorded.
create view compactions as
select
    session_id, agent_id, agent_type, project, logged_at as compacted_at, name as trigger,
    nullif(tokens_before, 0) as tokens_before, nullif(tokens_after, 0) as tokens_after,
    requests_before, thread_key, session_key
from _thread_events
where kind = 'compaction';

-- One row per time that a part of a thread's context was recorded, instruction
-- files and tool results aside. A part can recur, in two forms or after a change.
--
-- column part: `prompt`, `system_prompt`, `tools`, `skills`, `agents`, `deferred_tools`,
--   `mcp_instructions`, `hook_context`, `meta`, or the type of another attachment.
-- column recorded_at: Time of its line, or of the last dated line before it.
-- column position: Byte offset of its line, which orders the parts of a thread.
-- column content_hash: For `tools`, identifies the list of their names. Otherwise null.
-- column cause: The slash command of a prompt, or the event of a hook. Otherwise null.
create view context_parts as
select
    session_id, agent_id, agent_type, project, if(kind = 'context', name, 'prompt') as part, chars, bytes, content_hash,
    logged_at as recorded_at, position, requests_before, thread_key, session_key,
    case when kind = 'prompt' then ltrim(name, '/') when starts_with(name, 'hook_') then detail end as cause
from _thread_events
where kind in ('context', 'prompt', 'warmup');

-- One row per time that the client wrote down its own total for a session. The
-- total is cumulative over resumes and inherited by forks: never sum it. client_totals
-- has each session's own part.
--
-- column recorded_at: Time of the last dated line before it.
-- column position: Byte offset of its line, which orders those of a session.
-- column client_cost_usd: The client's total in US dollars.
create view cost_states as
select session_id, project, logged_at as recorded_at, position, client_cost_usd, requests_before, thread_key, session_key
from _thread_events
where kind = 'cost_state';

-- One row per session and pull request that it is linked to.
--
-- column repository: Owner and name of the repository. Null if not recorded.
-- column url: Address of the pull request.
-- column linked_at: When the link was first recorded.
create view pull_requests as
select session_id, project, min(name) as repository, detail as url, min(logged_at) as linked_at, session_key
from _thread_events
where kind = 'pull_request' and detail is not null
group by all;

-- One row per time that a thread ran into a plan limit. Other refusals with
-- status 429 are left out.
--
-- column hit_at: When it did.
-- column limit_window: The plan's window that was used up, such as `five_hour` or `seven_day`. Null if not recorded.
-- column resets_at: When that window ends. Null if not recorded.
create view limit_hits as
select session_id, agent_id, agent_type, project, logged_at as hit_at, thread_key, session_key, name as limit_window, named_at as resets_at
from _thread_events
where kind = 'limit';
