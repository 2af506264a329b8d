-- The files in this folder turn facts into deduplicated rows. Statements run in
-- order where one names what another writes, and else side by side.
-- The builder defines facts(name), which reads one table of tables/. A partial
-- run gives it only the sessions that new facts can affect, and deletes their
-- rows first. It stores each temporary view as a table, and replaces none.

-- One row per part of a version 1.0 subagent that goes on from an earlier
-- piece, with the thread that it began as. Extraction cannot know that thread.
create temp table inline_roots as
with recursive links as (
    select distinct sightings.thread_key, events.thread_key as earlier_key
    from facts('sightings') as sightings
    join facts('events') as events
        on events.line_key = sightings.continues_key and events.session_key = sightings.session_key
    where sightings.continues_key <> 0 and events.kind = 'inline' and events.thread_key <> sightings.thread_key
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

create temp macro thread_facts(name) as table
select f.* replace (coalesce(inline_roots.root_key, f.thread_key) as thread_key)
from facts(name) as f
left join inline_roots using (thread_key);

create temp view events as from thread_facts('events');

create temp view tool_results as from facts('tool_results');
