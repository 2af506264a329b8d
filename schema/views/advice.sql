-- Rows of `requests`, given by name, as in replayed_cache() and with what the levers need. restart_tokens is the
-- context after a compaction: the thread's start-up, a summary of 5,000 tokens, and 10,000 that are read again.
-- A fork has its parent's model and history, and the client chooses a Warmup's model.
create macro _advised_requests(request_rows) as table
with _starts as (
    select
        thread_key, agent_id is null or not is_fork and not is_warmup as is_movable,
        15000 + if(is_fork, least(context_tokens, 40000), context_tokens) as restart_tokens
    from _threads join _requests using (thread_key)
    where request_index = 1
)

select
    thread_key, session_key, agent_id, agent_type, kind, model, provider, speed, service_tier, inference_geo, requested_at, request_index,
    columns('^(input|output|context|previous_context|rebuilt|prefix|restart|cache_.*|read_.*)_tokens$'),
    cost_usd, cost_5m_usd, cost_1h_usd, input_price, cache_write_price, cache_read_price, output_price,
    gap_seconds, previous_ttl_seconds, rebuild_cause, web_searches, is_movable,
    coalesce(cache_write_price, if(ttl_seconds = 3600, cache_write_1h_price, cache_write_5m_price)) as write_price
from _replayed_cache(request_rows)
left join _starts using (thread_key);

-- Whether a saving is worth telling: a hundredth of the period's cost, and more than its own error.
create macro _is_worthwhile(saving_usd, error_usd, period_usd) as saving_usd >= 0.01 * period_usd and saving_usd > error_usd;

-- One row per change that would have saved a hundredth of the selected requests' cost and more than
-- its own error, and a last one for the settings together. Instruction files are trimmed to
-- `keep_chars`, and `compact_at` replaces the search for the best size. docs/guide/advice.md gives the methods.
--
-- column rank: The order in which to make them: those without a risk first, and then by saving.
-- column lever: `cache`, `rebuild`, `unused`, `batch`, `compact`, `model`, `trim`, `results`, `fold` or `together`.
-- column subject: What it applies to: an agent type, a file, a tool, a server or a cause.
-- column target: The lifetime, model or size to change to. For `results` the label, and for `unused` the source, as in ledger().
-- column size: The tokens at which to compact, a file's characters, or a count of rebuilds, results or settings.
-- column members: For `unused`, the names.
-- column saving_usd: The US dollars that this change alone would have saved.
-- column error_usd: How far that may be off.
-- column risk: `none`, `quality` if the work may suffer, or `may not help` if the cause is unknown.
-- column period_usd: The cost of the selected requests.
-- column unpriced_requests: How many of them have no price, and so are in no figure.
-- column last_day: The day of the last.
-- column change: The change in words.
-- column brief: The same without any file that was read or command that was run.
create macro advice(keep_chars := 8000, compact_at := null::bigint) as table
with _selected as materialized (
    select
        request_key, thread_key, session_key, agent_id, agent_type, kind, model, provider, speed, service_tier, inference_geo,
        requested_at, request_index, web_searches, cache_miss_reason, columns('_(tokens|usd|price)$')
    from selected_requests()
),

_period as materialized (
    select sum(cost_usd) as period_usd, count(*) - count(cost_usd) as unpriced_requests, max(requested_at)::date as last_day from _selected
),

_replayed as materialized (from _advised_requests('_selected')),

_items as materialized (from _advised_items('_selected')),

_levers as materialized (
    select _all.*
    from (
        from _cache_lever('_replayed')
        union all by name from _rebuild_lever('_replayed')
        union all by name from _compact_lever('_replayed', compact_at)
        union all by name from _trim_lever('_items', keep_chars)
        union all by name from _unused_lever('_items')
        union all by name from _results_lever('_items')
        union all by name select agent_type as subject, unnest(levers, recursive := true) from _agent_advice('_selected', false)
    ) as _all, _period
    where _is_worthwhile(saving_usd, error_usd, period_usd)
)

select
    row_number() over (order by lever = 'together', risk <> 'none', saving_usd desc, lever, subject, target) as rank,
    lever, subject, target, size, members, saving_usd, error_usd, risk, _period.*,
    brief || if(lever = 'results', coalesce(' for ' || target, ''), '') as change, brief
from (
    select *, _change_words(lever, subject, target, size, members) as brief
    from (from _levers union all by name from _levers_together('_replayed', '_levers'))
), _period;
