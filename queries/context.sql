-- What fills the context?
--
-- What one request held, largest first. The rows add up to its context, as the API
-- counted it. By default it is the latest request that the filters select, of a
-- main conversation if there is one.
--
-- topic: context
-- param request text: the id of a response, such as msg_01AbC…, or its beginning
-- param by choice(source, name, label, item) = name: how far to go down: to kinds of text, tools, files and programs, or single items
-- show: source, name, label, tokens, token_share
-- total: tokens, token_share
-- bar: tokens
-- label token_share: Share
-- empty: no such request in this period
-- example: --session 3f2a --by item
with request as (
    select thread_key, request_index, session_id, agent_id, message_id, requested_at
    from selected_requests()
    where kind = 'message' and context_tokens > 0 and (getvariable('request') is null or starts_with(message_id, getvariable('request')))
    order by message_id = getvariable('request') desc nulls last, agent_id is null desc, requested_at desc, request_index desc, thread_key
    limit 1
),

held as (
    select
        source,
        if(getvariable('by') = 'source', null, name) as name,
        if(getvariable('by') in ('source', 'name'), null, label) as label,
        if(getvariable('by') = 'item', item_key, null) as item_key,
        sum(tokens) as exact_tokens
    from context_items
    join request using (thread_key)
    where request_index between first_request_index and last_request_index
    group by 1, 2, 3, 4
)

select
    source, name, label,
    -- Rounded as a running total, so that the rows still add up.
    (round(sum(exact_tokens) over so_far) - round(sum(exact_tokens) over so_far - exact_tokens))::bigint as tokens,
    exact_tokens / sum(exact_tokens) over () as token_share,
    session_id, agent_id, message_id, requested_at
from held, request
window so_far as (order by exact_tokens desc, source, name, label, item_key rows unbounded preceding)
order by exact_tokens desc, source, name, label, item_key;
