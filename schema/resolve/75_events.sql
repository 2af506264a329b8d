-- The events that the public views and the ledger read, each with its place among the requests.
insert into _events by name
select
    owned_events.* exclude (line_key),
    line_key + ordinal as item_key,
    requests_so_far as requests_before
from owned_events
join (from steps where not is_response) as steps on steps.key = owned_events.event_key
where kind not in ('report', 'handback')
    -- A 429 is a plan limit if it names the plan's window, or else names no error of the API.
    and (kind <> 'limit' or name is not null or named_at is not null or detail is null);
