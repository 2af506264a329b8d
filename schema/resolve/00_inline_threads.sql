-- The files in this folder turn facts into deduplicated rows. Statements run in
-- order where one names what another writes, and else side by side.
-- The builder defines facts(name), which reads one table of tables/. A partial
-- run gives it only the sessions that new facts can affect, and deletes their
-- rows first. It stores each temporary view as a table, and replaces none.

-- Version 1.0 gave subagents no id, so extraction makes up a new one in each piece
-- of a file. One row per such thread that continues an earlier one, with the first of them.
create temp table inline_roots as
with recursive links as (
    select distinct thread_meta.thread_key, events.thread_key as earlier_key
    from facts('thread_meta') as thread_meta
    join facts('events') as events
        on events.line_key = thread_meta.continues_key and events.session_key = thread_meta.session_key
    where thread_meta.continues_key <> 0 and events.kind = 'inline' and events.thread_key <> thread_meta.thread_key
),

ancestors as (
    select thread_key, earlier_key as root_key from links
    union
    select ancestors.thread_key, links.earlier_key
    from ancestors join links on links.thread_key = ancestors.root_key
)

select thread_key, min(root_key) as root_key
from ancestors
where root_key not in (select thread_key from links)
group by thread_key;
