-- The sessions that share a key with those in `scope`. A partial run repeats
-- this until no session is added, so that it sees every copy of whatever it
-- resolves again.
insert into scope
with keys as not materialized (
    select session_key, if(message_key = 0, line_key, message_key) as key from all_facts('usage')
    union all
    select session_key, link_key from all_facts('tool_uses')
    union all
    select session_key, link_key from all_facts('tool_results')
    union all
    select session_key, event_key from all_facts('events')
),

scope_keys as (
    select if(message_key = 0, line_key, message_key) as key from facts('usage')
    union all
    select link_key from facts('tool_uses')
    union all
    select link_key from facts('tool_results')
    union all
    select event_key from facts('events')
)

select distinct session_key
from keys
semi join scope_keys using (key)
anti join scope using (session_key);
