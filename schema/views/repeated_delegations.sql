-- The delegations among the rows of _starting_requests() whose first request is among some rows of `requests`, both given
-- by name. For the selected requests they are those of selected_delegations(), without the work of all its columns.
create macro _delegated_runs(start_rows, request_rows) as table
select
    _start.*, agent_type, model, cost_usd as startup_usd, input_usd + cache_write_usd + cache_read_usd as startup_input_usd,
    turn_key is not null and row_number() over (partition by turn_key, agent_type order by started_at, _start.agent_id) > 1 as is_repeat
from query_table(start_rows) as _start
join query_table(request_rows) using (thread_key)
where request_index = 1 and not is_fork and not is_warmup;

-- The rows of selected_delegations(), each with what batching would save.
--
-- column startup_input_usd: US dollars of its first request, less the output. Null without a price.
-- column is_repeat: Whether its parent had already started a run of the same type in that turn.
create macro repeated_delegations() as table
with _starts as (from _starting_requests()), _selected as (from selected_requests())

select _delegation.*, startup_input_usd, is_repeat is true as is_repeat
from selected_delegations() as _delegation
left join _delegated_runs('_starts', '_selected') using (thread_key);
