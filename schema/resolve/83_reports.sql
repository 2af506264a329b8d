-- One row per subagent whose report came in a message, with its size. Where the subagent
-- handed it back itself, the task notification only points to it, and is left out.
create temp macro reports() as table
select session_key, name as agent_id, kind = 'handback' as is_handback, sum(chars)::bigint as chars, sum(bytes)::bigint as bytes
from owned_events
where kind in ('report', 'handback')
group by session_key, name, kind
qualify is_handback = bool_or(is_handback) over (partition by session_key, name);
