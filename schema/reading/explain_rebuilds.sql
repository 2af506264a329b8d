-- The rows of ask.ExplainedRebuild, dearest first.
select agent_type, agent_id, request_index, requested_at, tokens, rebuild_usd, cause, idle_seconds
from selected_rebuilds()
order by rebuild_usd desc nulls last, requested_at
