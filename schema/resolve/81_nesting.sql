-- One row per subagent that another subagent started, with its depth and its
-- outermost ancestor.
create temp macro nested_threads() as table
with recursive ancestry as (
    select thread_key, session_key, agent_id as top_agent_id, parent_agent_id, 1 as levels
    from parented_threads
    where parent_agent_id is not null
    union all
    select ancestry.thread_key, ancestry.session_key, ancestry.parent_agent_id, parent.parent_agent_id, levels + 1
    from ancestry
    left join parented_threads as parent on parent.session_key = ancestry.session_key and parent.agent_id = ancestry.parent_agent_id
    -- The cap ends a cycle, which only a damaged meta.json could make.
    where ancestry.parent_agent_id is not null and levels < 32
)

select thread_key, max(levels) as levels, arg_max(top_agent_id, levels) as top_agent_id
from ancestry
group by thread_key;
