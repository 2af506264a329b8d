-- One row per summary and line that it sums up. A summary names no session, and
-- often lies in the file of another. Either of the two may be archived first.
insert into _summaries by name
with lines as not materialized (
    select line_key, session_key, logged_at, is_new from all_facts('usage')
    union all
    select line_key, session_key, logged_at, is_new from all_facts('tool_results')
    union all
    select line_key, session_key, logged_at, is_new from all_facts('events') where kind in ('prompt', 'nudge')
),

summaries as (
    select line_key, title, bool_and(is_new) as is_new from all_facts('summaries') group by all
)

select session_key as summed_session_key, title, logged_at
from lines join summaries using (line_key)
where lines.is_new or summaries.is_new;
