-- The sessions that share a key with those in `scope`. A partial run repeats
-- this until no session is added, so that it sees every copy of whatever it
-- resolves again.
with keys as not materialized (
    select session_key, unnest([message_key, line_key]) as key from all_facts('usage')
    union all
    select session_key, link_key from all_facts('tool_uses')
    union all
    select session_key, unnest([link_key, line_key]) from all_facts('tool_results')
    union all
    select session_key, unnest([event_key, leaf_key]) from all_facts('events')
),

scope_keys as (
    select unnest([message_key, line_key]) as key from facts('usage')
    union all
    select link_key from facts('tool_uses')
    union all
    select unnest([link_key, line_key]) from facts('tool_results')
    union all
    select unnest([event_key, leaf_key]) from facts('events')
)

select distinct session_key
from keys
semi join (from scope_keys where key <> 0) using (key)
anti join scope using (session_key)
