-- The views that team queries read, in SQL that DuckDB and Spark both accept.
-- The engine supplies exported_requests, exported_threads and exported_sessions:
-- the rows of all members' files, each with its file's `member` and `month`.

-- One row per request, however many members exported it. A copy with a price
-- comes first, then the one with most output, which is the final one. Few
-- requests have copies, so only those are ranked.
create or replace temporary view team_requests as
with repeated as (
    select request_key from exported_requests group by request_key having count(*) > 1
),

copies as (
    select
        request_key, member, month,
        row_number() over (partition by request_key order by cost_usd is null, output_tokens desc, member, month) as copy_rank
    from exported_requests semi join repeated using (request_key)
)

-- Whole numbers add up the same in any order, so equal costs tie on every engine.
select *, floor(cost_usd * 1e9 + 0.5) as cost_nanodollars
from exported_requests
anti join (select * from copies where copy_rank > 1) as spare using (request_key, member, month);

-- The sums of team_requests for each value of each dimension. A query that names
-- one dimension reads the requests once.
create or replace temporary view team_totals as
with labelled as (
    select 'member' as dimension, member as label, * from team_requests
    union all
    select 'model', model, * from team_requests
    union all
    select 'agent_type', agent_type, * from team_requests
    union all
    select 'day', cast(cast(requested_at as date) as string), * from team_requests
),

totals as (
    select
        dimension,
        label,
        count(distinct member) as members,
        count(distinct session_key) as sessions,
        count(*) as requests,
        count(*) - count(cost_usd) as unpriced_requests,
        sum(input_tokens) as input_tokens,
        sum(output_tokens) as output_tokens,
        sum(cache_write_tokens) as cache_write_tokens,
        sum(cache_read_tokens) as cache_read_tokens,
        sum(cost_nanodollars) / 1e9 as cost_usd
    from labelled
    group by dimension, label
)

select *, cost_usd / nullif(sum(cost_usd) over (partition by dimension), 0) as cost_share
from totals;

-- One row per thread, from the member who has most of it.
create or replace temporary view team_threads as
select *
from (
    select *, row_number() over (partition by thread_key order by requests desc, output_tokens desc, member) as copy_rank
    from exported_threads
) as ranked
where copy_rank = 1;

-- One row per session, likewise.
create or replace temporary view team_sessions as
select *
from (
    select *, row_number() over (partition by session_key order by requests desc, output_tokens desc, member) as copy_rank
    from exported_sessions
) as ranked
where copy_rank = 1;
