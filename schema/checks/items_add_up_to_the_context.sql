-- The items of a request do not add up to its context.
with changes as (
    select thread_key, unnest([first_request, last_request + 1]) as request_index, unnest([tokens, -tokens]) as tokens
    from (select thread_key, layer, sum(tokens) as tokens from _entries group by all)
    join _layers using (thread_key, layer)
    union all by name
    select thread_key, request_index, context_tokens from _requests where kind = 'message'
)

select thread_key
from changes
group by thread_key, request_index
qualify sum(sum(tokens)) over (partition by thread_key order by request_index) is distinct from max(context_tokens) and max(context_tokens) > 0
