-- The rows of ledger.Thread.
select
    thread_key, session_key, is_fork, agent_id is not null as is_subagent,
    history_key, epoch_us(history_until) as history_until
from _threads
where is_in_portion(session_key)
order by session_key, thread_key
