-- The rows of `usage` or `tool_uses`, each with the response that it is part of.
create temp macro response_facts(name) as table
select f.*, coalesce(gateway_lines.response_key, nullif(f.message_key, 0), f.line_key) as response_key
from thread_facts(name) as f
left join gateway_lines using (line_key);

-- One row per line that has usage. A model call takes the thread and model that it was sent for.
create temp view usage as
select
    * exclude (caller_key, called_model)
    replace (coalesce(caller_key, thread_key) as thread_key, coalesce(raw_model, called_model) as raw_model)
from response_facts('usage')
left join model_calls using (session_key, line_key);

create temp view tool_uses as from response_facts('tool_uses');
