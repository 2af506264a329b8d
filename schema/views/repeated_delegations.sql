-- The rows of selected_delegations(), each with what batching would save.
--
-- column startup_input_usd: US dollars of its first request, less the output. Null without a price.
-- column is_repeat: Whether its parent had already started a run of the same type in that turn.
create macro repeated_delegations() as table
with _turns as (
    select _starts.thread_key, prompt_key as _turn_key
    from _starting_requests() as _starts
    join _requests using (request_key)
),
_firsts as (from _requests where request_index = 1)
select
    * exclude (_turn_key),
    _turn_key is not null and row_number() over (partition by _turn_key, agent_type order by started_at, agent_id) > 1 as is_repeat
from selected_delegations()
left join _turns using (thread_key)
left join (select thread_key, input_usd + cache_write_usd + cache_read_usd as startup_input_usd from _with_costs('_firsts')) using (thread_key);
