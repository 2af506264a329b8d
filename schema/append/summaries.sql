-- One row per summary and session that holds the line it refers to. A summary names only
-- that line, and often lies in another session's file. Either of the two may be archived first.
insert into _summaries by name
with summaries as (
    select line_key, title, bool_and(is_new) as is_new from all_facts('summaries') group by all
),

new_lines as (
    select line_key, session_key, logged_at from new_facts('usage')
    union all
    select line_key, session_key, logged_at from new_facts('tool_results')
    union all
    select line_key, session_key, logged_at from new_facts('events') where kind in ('prompt', 'nudge')
),

-- These are read only if there is a new summary.
old_lines as (
    select line_key, session_key, logged_at from all_facts('usage') where not is_new
    union all
    select line_key, session_key, logged_at from all_facts('tool_results') where not is_new
    union all
    select line_key, session_key, logged_at from all_facts('events') where kind in ('prompt', 'nudge') and not is_new
)

select session_key as summed_session_key, title, logged_at from new_lines join summaries using (line_key)
union all
select session_key, title, logged_at from old_lines join (from summaries where is_new) using (line_key);
