-- One row per thread, and whether it passes every filter but the time.
select
    session_id, agent_id, thread_key, owner_keys,
    thread_key in (select thread_key from matching_threads())
        and (getvariable('model') is null or thread_key in (select thread_key from _requests where is_selected_model(model))) as is_selected
from _threads
