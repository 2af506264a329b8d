-- One row per line of a call that the client made on its own, such as a
-- compaction. Each takes the thread and the model that the call's first line names.
create temp table model_calls as
with recursive lines as materialized (
    select session_key, line_key, parent_key, kind, thread_key, name as model
    from events
    where kind in ('call_sent', 'call_line')
),

chained as (
    select session_key, line_key, thread_key, model from lines where kind = 'call_sent'
    union
    select lines.session_key, lines.line_key, chained.thread_key, chained.model
    from chained
    join lines on lines.session_key = chained.session_key and lines.parent_key = chained.line_key
)

select session_key, line_key, min(thread_key) as caller_key, min(model) as called_model
from chained
group by session_key, line_key;
