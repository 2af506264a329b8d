-- The rows of ledger.Event: which source each kind of line is, and by what name.
with sourced as (
    select
        *,
        case
            when kind in ('prompt', 'warmup') or name = 'queued_command' and detail = 'prompt' then 'prompt'
            when kind in ('instructions', 'nested') then 'instructions'
            when kind = 'compaction' then 'compaction'
            when name in ('system_prompt', 'summary', 'skills') then name
            when name = 'tools' then 'tool_definitions'
            when name = 'invoked_skills' then 'skills'
            when starts_with(name, 'hook_') then 'hook'
            else 'reminder'
        end as source
    from added_rows('_events')
    where is_in_portion(session_key) and kind in ('prompt', 'warmup', 'nudge', 'instructions', 'nested', 'context', 'compaction')
)

select
    thread_key, requests_before::bigint as requests_before, epoch_us(logged_at) as logged_at,
    item_key, epoch_us(version_at) as version, position, ordinal, source,
    case
        when source = 'instructions' then main_path
        when source = 'hook' then detail
        when source <> 'reminder' then null
        when name = 'agents' then 'agent_listing_delta'
        when detail = 'task-notification' then 'task_notification'
        else name
    end as name,
    case
        when kind = 'prompt' then ltrim(sourced.name, '/')
        when source = 'reminder' and sourced.name not in ('meta', 'queued_command') then detail
    end as label,
    bytes, unsized_tokens, list_key, parent_key,
    case
        when kind = 'prompt' and sourced.name is not null then 'command'
        when sourced.name = 'meta' and detail = 'blocks' then 'body'
        when detail = 'snapshot' then 'snapshot'
    end as role,
    if(kind = 'compaction', detail, null) as kept_lines
from sourced
