-- One row per request that follows from a prompt, with that prompt's turn. A
-- subagent's request belongs to the turn in which it was given its task.
create view request_turns as
-- Each CTE is read once. DuckDB 1.5.1 loses rows at random when one that is read
-- twice lies in a view that is itself read twice.
with main_prompts as (
    select event_key, _events.session_key, logged_at
    from _events join _threads using (thread_key)
    where kind = 'prompt' and agent_id is null
),

-- A nested subagent belongs to the turn of its outermost ancestor, however late it starts.
tasks as (
    select distinct
        thread_key, threads.session_key, prompt_key,
        coalesce(if(threads.depth > 1, top.started_at, prompts.logged_at), threads.started_at) as given_at
    from (select distinct session_key, thread_key, prompt_key from _requests)
    join _threads as threads using (session_key, thread_key)
    left join (select session_key, event_key as prompt_key, logged_at from _events where kind = 'prompt') as prompts using (session_key, prompt_key)
    left join _threads as top on top.session_key = threads.session_key and top.agent_id = threads.top_agent_id
    where threads.agent_id is not null and not threads.is_warmup
),

task_turns as (
    select tasks.session_key, tasks.thread_key, prompt_key, main.event_key as turn_key
    from tasks
    asof join main_prompts as main
        on main.session_key = tasks.session_key and tasks.given_at >= main.logged_at
)

select request_key, if(agent_id is null, r.prompt_key, turn_key) as turn_key, r.session_key
from _requests as r
join _threads using (thread_key)
-- Each join names the session, so that a filter on it reaches every table.
left join task_turns
    on task_turns.session_key = r.session_key and task_turns.thread_key = r.thread_key and task_turns.prompt_key is not distinct from r.prompt_key
where if(agent_id is null, r.prompt_key, turn_key) is not null;

-- One row per prompt in a main conversation. After a rewind the next line of the
-- user's has the same parent as an earlier one, and what lies between is no longer sent.
create view _prompts as
with branches as (
    select
        session_key, thread_key, event_key, kind, name, chars, logged_at, version_at, position, requests_before,
        (requests_before, version_at, position) as place,
        if(parent_key <> 0, max(place) over (partition by session_key, thread_key, parent_key), place) as last_sibling
    from _events
    where kind = 'prompt' or kind = 'context' and parent_key <> 0
),

placed as (
    select *, max(last_sibling) over (partition by session_key, thread_key order by place rows unbounded preceding) as resumed_at
    from branches
)

select
    session_id, placed.session_key, thread_key, event_key, name, chars, logged_at as prompted_at,
    line_address(version_at, position) as prompt_address,
    row_number() over (partition by placed.session_key order by place, event_key) as turn_number,
    -- Old clients hung each local command beside the chain.
    resumed_at > place and (name is null or resumed_at[1] > requests_before) as is_rewound
from placed
join _threads using (thread_key)
where kind = 'prompt' and agent_id is null;

-- One row per prompt in a main conversation, with all the work that it caused,
-- its subagents' included.
--
-- column turn_number: Place among the session's own prompts, from 1.
-- column prompted_at: When the prompt was sent.
-- column ended_at: Time of the last response. Null if there was none.
-- column duration_seconds: Seconds from the prompt to the last response. Null if there was none.
-- column slash_command: The command, such as `/review`. Null for a plain prompt.
-- column prompt_chars: Size of the prompt in characters.
-- column prompt_address: Where in raw/ the prompt is; see line_address.
-- column is_rewound: Whether the user later went back to before it.
-- column model: Model of its first request. Null if it made none.
-- column subagent_runs: Number of subagents that worked on it.
-- column subagent_usd: The part of cost_usd that subagents spent. Null if none of their requests has a price.
create view turns as
with work as (
    select
        session_key, turn_key,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(columns('^(input|cache_write|cache_read|output)_tokens$'))::bigint,
        sum(cost_usd) as cost_usd,
        sum(cost_usd) filter (agent_id is not null) as subagent_usd,
        count(distinct thread_key) filter (agent_id is not null) as subagent_runs,
        arg_min(model, request_index) filter (agent_id is null) as model,
        max(ended_at) as ended_at
    from requests
    join request_turns using (session_key, request_key)
    group by session_key, turn_key
)

select
    _prompts.session_id, _threads.project, turn_number, prompted_at, work.ended_at,
    greatest(epoch(work.ended_at - prompted_at), if(work.ended_at is null, null, 0)) as duration_seconds,
    name as slash_command, chars as prompt_chars, entrypoint, model,
    coalesce(columns('^(requests|unpriced_requests|subagent_runs|(input|cache_write|cache_read|output)_tokens)$'), 0),
    if(work.subagent_runs > 0, subagent_usd, 0) as subagent_usd,
    if(requests is null, 0, cost_usd) as cost_usd,
    _threads.machine, event_key as turn_key, thread_key, _prompts.session_key, prompt_address, is_rewound
from _prompts
join _threads using (thread_key)
join _sessions on _sessions.session_key = _prompts.session_key
left join work on work.session_key = _prompts.session_key and work.turn_key = _prompts.event_key;
