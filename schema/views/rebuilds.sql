-- One row per selected request that sent again what had been cached. Their rebuild_usd
-- adds up to that of ledger().
--
-- column tokens: The tokens that it sent again.
-- column rebuild_usd: US dollars that they cost. Null without a price.
-- column extra_usd: The part of that over reading them from the cache.
-- column cause: As rebuild_cause of selected_cache_writes(), or `fork` for a fork's first request.
-- column idle_seconds: Seconds since the thread's previous response began. Null for a fork's first request.
-- column skill: Skill that the client attributes the request to, or null.
-- column plugin: Plugin that the client attributes it to, or null.
-- column request_index: Place among the thread's own responses, from 1.
-- column requested_at: Time of the response's first line.
create macro selected_rebuilds() as table
with _explained as (from selected_cache_writes())

select
    session_id, agent_id, agent_type, project, model, request_index, requested_at,
    resent_tokens as tokens, rebuild_usd, rebuild_usd - resent_tokens * cache_read_price as extra_usd,
    coalesce(rebuild_cause, if(request_index = 1, 'fork', 'prefix_change')) as cause,
    gap_seconds as idle_seconds, skill, plugin, request_key, thread_key, session_key
from _with_cuts('_explained')
where resent_tokens > 0;
