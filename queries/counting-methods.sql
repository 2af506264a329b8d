-- How far off would a simpler way of counting be?
--
-- Claude Code logs a response once per content block, each line with usage.
-- cclake takes the line with most output. A script that sums the lines counts
-- the input several times, and one that keeps the first line loses output. Use
-- this to explain a difference from another tool. The ratios are to cclake's
-- figures.
--
-- A line counts once however many files hold it, so a script that also counts
-- the copies in forked sessions is further off still. The simpler methods miss
-- the calls that are billed beside a response, such as an advisor's or a compaction.
--
-- topic: checks
-- layout: transposed
-- label total_ratio: Tokens against cclake
-- label output_ratio: Output against cclake
-- label cost_ratio: Cost against cclake
-- show: method, requests, input_tokens, cache_write_tokens, cache_read_tokens, output_tokens, cost_usd,
--   total_ratio, output_ratio, cost_ratio
-- empty: no requests in this period
with methods(position, method) as (
    values (1, 'cclake'), (2, 'summed lines'), (3, 'first line')
),

counted as (
    select
        position, method, model, speed, service_tier, inference_geo, requested_at, context_tokens, web_searches, provider, session_key,
        if(method = 'summed lines', lines, 1) as requests,
        if(method = 'summed lines', summed_input_tokens, input_tokens) as input_tokens,
        if(method = 'summed lines', summed_cache_write_5m_tokens, cache_write_5m_tokens) as cache_write_5m_tokens,
        if(method = 'summed lines', summed_cache_write_1h_tokens, cache_write_1h_tokens) as cache_write_1h_tokens,
        if(method = 'summed lines', summed_cache_read_tokens, cache_read_tokens) as cache_read_tokens,
        case method
            when 'summed lines' then summed_output_tokens
            when 'first line' then first_output_tokens
            else output_tokens
        end as output_tokens
    from selected_requests()
    left join response_lines() using (request_key)
    cross join methods
    where method = 'cclake' or kind = 'message'
),

totals as (
    select
        position, method,
        sum(requests) as requests,
        sum(if(cost_usd is null, requests, 0)) as unpriced_requests,
        sum(input_tokens) as input_tokens,
        sum(cache_write_5m_tokens + cache_write_1h_tokens) as cache_write_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(output_tokens) as output_tokens,
        sum(input_tokens + cache_write_5m_tokens + cache_write_1h_tokens + cache_read_tokens + output_tokens) as total_tokens,
        sum(cost_usd) as cost_usd
    from priced('counted')
    group by position, method
)

select
    totals.* exclude (position),
    totals.total_tokens / nullif(ours.total_tokens, 0) as total_ratio,
    totals.output_tokens / nullif(ours.output_tokens, 0) as output_ratio,
    priced_share(totals.cost_usd, ours.cost_usd, ours.unpriced_requests) as cost_ratio
from totals
join totals as ours on ours.method = 'cclake'
order by totals.position;
