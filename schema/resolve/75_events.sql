-- The events that the public views show, each with its place among the requests.
insert into _events by name
select
    owned_events.* exclude (version_at, line_key),
    requests_so_far as requests_before
from owned_events
join (from steps where not is_response) as steps on steps.key = owned_events.event_key
where kind not in ('nudge', 'report');
