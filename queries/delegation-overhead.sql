-- What does one delegation add, next to a request in the main conversation?
--
-- Every figure is a median or a ratio of two. New tokens are input and cache
-- writes: what the model had not seen before. The yardstick is the median main
-- request of the selected sessions and period, whatever --agent-type and --model
-- ask for. Response time runs from the line that prompted a request to its first
-- assistant line. What a delegation adds to its parent is its report, in tokens
-- estimated from its size. Forks and Warmup agents are no delegations.
--
-- topic: delegation
-- param by choice(agent-type): a row for each agent type
-- layout: transposed
-- show: agent_type, delegations, round_trips, new_tokens, main_new_tokens, main_request_equivalents, round_trip_ratio,
--   first_request_ratio, round_trip_read_ratio, first_read_ratio, round_trip_time_ratio, first_time_ratio,
--   report_tokens, new_to_report_ratio, note
-- drop: main_new_tokens, round_trip_read_ratio, round_trip_time_ratio, first_read_ratio, first_time_ratio,
--   new_tokens, new_to_report_ratio, round_trip_ratio
-- label new_tokens: New tokens of a run
-- label main_new_tokens: New tokens of a main request
-- label main_request_equivalents: A run in main requests
-- label round_trip_ratio: New tokens to main, any request
-- label first_request_ratio: New tokens to main, first request
-- label round_trip_read_ratio: Cache reads to main, any request
-- label first_read_ratio: Cache reads to main, first request
-- label round_trip_time_ratio: Response time to main, any request
-- label first_time_ratio: Response time to main, first request
-- label report_tokens: Tokens added to the parent
-- label new_to_report_ratio: New tokens to those added
-- empty: no subagent runs in this period
-- example: --since 30d
-- example: --by agent-type
with delegated as (
    select thread_key, if(getvariable('by') is null, 'all', agent_type) as label, round_trips, new_tokens, report_tokens
    from selected_delegations()
),

runs as (
    select
        label,
        count(*) as delegations,
        median(round_trips) as round_trips,
        median(new_tokens) as new_tokens,
        median(report_tokens) as report_tokens
    from delegated
    group by label
),

trips as (
    select
        label,
        median(requests.new_tokens) as round_trip_new_tokens,
        median(requests.new_tokens) filter (request_index = 1) as first_new_tokens,
        median(cache_read_tokens) as round_trip_read_tokens,
        median(cache_read_tokens) filter (request_index = 1) as first_read_tokens,
        median(epoch(requested_at) - epoch(prompted_at)) as round_trip_response_seconds,
        median(epoch(requested_at) - epoch(prompted_at)) filter (request_index = 1) as first_response_seconds
    from requests join delegated using (thread_key)
    where kind = 'message'
    group by label
)

select
    label as agent_type, * exclude (label),
    new_tokens / nullif(main_new_tokens, 0) as main_request_equivalents,
    round_trip_new_tokens / nullif(main_new_tokens, 0) as round_trip_ratio,
    first_new_tokens / nullif(main_new_tokens, 0) as first_request_ratio,
    round_trip_read_tokens / nullif(main_read_tokens, 0) as round_trip_read_ratio,
    first_read_tokens / nullif(main_read_tokens, 0) as first_read_ratio,
    round_trip_response_seconds / nullif(main_response_seconds, 0) as round_trip_time_ratio,
    first_response_seconds / nullif(main_response_seconds, 0) as first_time_ratio,
    new_tokens / nullif(report_tokens, 0) as new_to_report_ratio,
    if(main_new_tokens is null, 'no main request to compare with', null) as note
from runs
join trips using (label)
cross join main_request_medians()
order by delegations desc, label;
