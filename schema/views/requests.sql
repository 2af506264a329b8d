-- One row per billed model call, however many lines, files and machines record it.
--
-- column message_id: Id of the response. The extra calls of a response share it, and gateways reuse theirs. Null for a call that the client made on its own.
-- column kind: `message`, or a call billed beside the conversation: `advisor`, `compaction`, `declined`, or `side` for any other that the client logs.
-- column raw_model: Model id as the transcript has it.
-- column provider: What raw_model says of the provider, as model_provider() gives it. Null for a plain id.
-- column requested_at: Time of the response's first line.
-- column ended_at: Time of the response's last line.
-- column prompted_at: Time of the prompt or tool result that it answers. Null if unknown.
-- column request_index: Place among the thread's own responses, from 1. Null unless kind is `message`.
-- column compactions_before: Number of compactions in the thread so far.
-- column prompt_key: The latest prompt in its own thread; in a main conversation, turns.turn_key. Null if none.
-- column context_tokens: Size of the prompt: input, cache writes and cache reads, of the last pass if there were several.
-- column web_searches: Number of web searches, at one cent each.
-- column is_output_final: False if no line has a stop reason, or the stream dropped. Output and cost are then a floor.
-- column speed: `standard` or `fast`.
-- column service_tier: `batch` halves the price. Null if not recorded.
-- column inference_geo: `us` adds a tenth to the price. Null if not recorded.
-- column git_branch: Branch checked out at the time. Null outside a repository.
-- column effort: Effort setting. Null if not recorded.
-- column skill: Skill that the client attributes the call to, or null.
-- column plugin: Plugin that the client attributes the call to, or null.
-- column mcp_server: MCP server that the client attributes the call to, or null.
-- column cache_miss_reason: Why the API says the cache missed, or null.
-- column input_usd: Cost of input_tokens in US dollars. Null without a price.
-- column cache_write_usd: Cost of the cache writes in US dollars. Null without a price.
-- column cache_read_usd: Cost of the cache reads in US dollars. Null without a price.
-- column output_usd: Cost of the output in US dollars. Null without a price.
-- column cost_usd: US dollars at the price in force on its day, web searches included. Null if the model has no price.
-- column input_price: US dollars for one input token of this request. Null without a price.
-- column cache_write_5m_price: The same for a five-minute cache write.
-- column cache_write_1h_price: The same for a one-hour cache write.
-- column cache_read_price: The same for a cache read.
-- column output_price: The same for an output token.
create view requests as
select
    message_id, kind, session_id, agent_id, agent_type, project, model, raw_model, requested_at,
    input_tokens, cache_write_5m_tokens, cache_write_1h_tokens,
    cache_write_5m_tokens + cache_write_1h_tokens as cache_write_tokens,
    cache_read_tokens, output_tokens, context_tokens,
    input_tokens + cache_write_5m_tokens + cache_write_1h_tokens as new_tokens,
    web_searches, is_output_final, cost_usd, input_usd, cache_write_usd, cache_read_usd, output_usd,
    r.ended_at, prompted_at, request_index, compactions_before,
    speed, service_tier, inference_geo, effort, git_branch, r.client_version, skill, plugin, mcp_server, cache_miss_reason,
    input_price, cache_write_5m_price, cache_write_1h_price, cache_read_price, output_price,
    r.machine, session_started_at, session_has_subagents, request_key, thread_key, r.session_key, prompt_key, provider,
    unlogged_output_tokens * output_price as unlogged_usd
from _with_costs('_requests') as r
join _threads using (thread_key);
