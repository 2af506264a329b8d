-- The rules of who spoke are those of etl/transcript/voice.go and queue.go, here
-- for a shell that has no cclake. A test holds the two together.

create macro _trimmed(text) as trim(text, ' ' || chr(9) || chr(10) || chr(13));

-- Each JSON function keeps memory for a whole batch of long lines, so a line is taken apart once.
create macro _spoken_fields(line) as json_transform(line, '{
    "type": "varchar", "subtype": "varchar", "uuid": "varchar", "timestamp": "varchar", "agentId": "varchar", "isSidechain": "boolean",
    "isMeta": "boolean", "isCompactSummary": "boolean", "isApiErrorMessage": "boolean", "error": "varchar",
    "operation": "varchar", "content": "json", "message": {"model": "varchar", "content": "json"},
    "attachment": {"type": "varchar", "prompt": "json"}, "toolUseResult": {"answers": "json", "annotations": "json"},
    "parentToolUseID": "varchar", "data": {"agentId": "varchar", "message": "json"}
}');

-- One row per line that may hold speech, with its blocks of content.
create view _spoken_lines as
-- The unnests keep the filters below from repeating the work.
with wrappers as (
    select session_id, path, version_at, line_number, is_redacted, unnest([_spoken_fields(line)]) as wrapper
    from _lines
    where (contains(text, '"content"') or contains(text, '"queue'))
        and (not contains(text, '"tool_use_id"') or regexp_matches(text, '"text"|"image"|"answers"|"notes"|the user said:'))
),

records as (
    select
        * exclude (wrapper),
        case
            when wrapper.type = 'progress' then coalesce(wrapper.data.agentId, wrapper.parentToolUseID)
            when path not similar to '.*/agent-[^/]*' and not wrapper.isSidechain then null
            else coalesce(wrapper.agentId, nullif(regexp_extract(path, '/agent-([^/]*)\.jsonl', 1), ''), if(wrapper.isSidechain, 'inline', null))
        end as agent_id,
        wrapper.timestamp as wrapped_at,
        unnest([case when wrapper.type = 'progress' then _spoken_fields(wrapper.data.message) else wrapper end]) as record
    from wrappers
),

contents as (
    select
        *,
        case
            when record.type in ('user', 'assistant') then record.message.content
            when record.type = 'system' and record.subtype in ('local_command', 'informational', 'model_fallback') then record.content
            when record.type = 'attachment' and record.attachment.type = 'queued_command' then record.attachment.prompt
            when record.type = 'queue-operation' then if(record.operation = 'enqueue', record.content, '"-"'::json)
        end as content
    from records
    -- The client's own calls, such as a compaction, are no conversation.
    where agent_id is distinct from 'model-calls'
)

select
    session_id, agent_id, version_at, line_number, is_redacted, record.uuid, record.type, record.subtype, record.operation,
    try_cast(coalesce(record.timestamp, wrapped_at) as timestamptz) as sent_at,
    record.isMeta as is_meta, record.isCompactSummary as is_summary, record.message.model = '<synthetic>' as is_synthetic,
    record.error is not null or record.isApiErrorMessage as is_error,
    list_concat(
        if(starts_with(content, '['), content -> '$[*]', [content]),
        [json_object('type', 'answer', 'text', words) for words in
            list_concat(record.toolUseResult.answers ->> '$.*', record.toolUseResult.annotations ->> '$.*.notes')]
    ) as blocks
from contents
where content is not null;

-- One row per block of speech, with who spoke and the words as they wrote them.
create view _spoken_blocks as
with blocks as (
    select * exclude (blocks), generate_subscripts(blocks, 1) as ordinal, unnest(blocks) as block
    from _spoken_lines
),

fields as (
    select * exclude (block), unnest([block ->> ['$.type', '$.text', '$.is_error']]) as field, block
    from blocks
),

texts as (
    select
        * exclude (field, block),
        field[1] = 'answer' or field[1] = 'tool_result' as is_typed,
        _trimmed(case
            when field[1] in ('image', 'document') then '[' || field[1] || ']'
            when field[1] = 'tool_result' and field[3] = 'true' then regexp_extract(
                coalesce(block ->> '$.content[0].text', block ->> '$.content'), '(?s)^[^\n]*the user said:\n(.*)', 1)
            when starts_with(block, '"') then block ->> '$'
            else field[2]
        end) as whole
    from fields
),

words as (
    select
        * exclude (whole),
        if(type = 'assistant' or is_typed, whole, regexp_replace(whole,
            '(?s)^(?:(?:<ide_[^>]*>.*?</ide_[^>]*>|<system-reminder>.*?</system-reminder>|<fork-boilerplate>.*?</fork-boilerplate>)\s*)+', '')) as words
    from texts
    where whole <> ''
),

voiced as (
    select
        *,
        case
            when is_typed then 'user'
            when type = 'assistant' and is_synthetic and is_error then 'notice'
            when type = 'assistant' then if(is_synthetic and words = 'No response requested.', null, 'assistant')
            when type = 'system' and subtype <> 'local_command' then 'notice'
            when is_summary then 'summary'
            when starts_with(words, '<teammate-message') then 'teammate'
            when is_meta then null
            when starts_with(words, '[Request interrupted') then 'notice'
            when not regexp_matches(words, '^<(local-command-|bash-stdout>|bash-stderr>|task-notification>|ide_)') then 'user'
        end as role
    from words
)

select
    session_id, agent_id, version_at, line_number, is_redacted, uuid, type, operation, sent_at, ordinal, role,
    case
        when role = 'teammate' then regexp_replace(words,
            '(?s)<teammate-message teammate_id="([^"]*)"(?:[^>"]|"[^"]*")*>\s*(.*?)\s*</teammate-message>', '\1: \2', 'g')
        when role <> 'user' or is_typed then words
        when starts_with(words, '<command-') and contains(words, '</command-name>') then _trimmed(
            regexp_extract(words, '(?s)<command-name>(.*?)</command-name>', 1) || ' ' || regexp_extract(words, '(?s)<command-args>(.*?)</command-args>', 1))
        else _trimmed(regexp_replace(words, '(?s)^<bash-input>(.*?)</bash-input>.*', '!\1'))
    end as words
from voiced
where role is not null and words <> '';

-- One row per message, read from raw/ on demand: what `cclake show` prints and `cclake search`
-- finds, without tools and thinking. A fork has its own copy of the history that it began with.
--
-- column agent_id: Id of the subagent, or `inline` for one of Claude Code 1.0. Null in a main conversation.
-- column role: `user`, `assistant`, `teammate`, `summary` of a compaction, or `notice` of an interruption, a limit or an error.
-- column sent_at: The line's timestamp, or null.
-- column text: The words as they were typed or written. An image is `[image]`.
-- column uuid: Id of the line. Null for words that only the queue recorded.
-- column turn_number: The session's turn at that time, as in `turns`. Null before its first own prompt.
-- column is_rewound: Whether the user later went back to before that turn.
create view messages as
with said as (
    select * exclude (ordinal, words), string_agg(words, chr(10) order by ordinal) as text
    from _spoken_blocks
    group by all
),

-- Queued words are said here only if the running turn absorbs them.
absorbed as (
    from said
    qualify type <> 'queue-operation' or operation = 'enqueue' and role = 'user' and 'remove' = first_value(nullif(operation, 'enqueue') ignore nulls)
        over (partition by session_id, version_at order by line_number rows between current row and unbounded following)
),

unrepeated as (
    from absorbed
    qualify type <> 'attachment' or 'queue-operation' is distinct from lag(type)
        over (partition by session_id, version_at, if(type in ('attachment', 'queue-operation'), text, null) order by line_number)
),

distinct_messages as (
    from unrepeated
    where not (is_redacted and regexp_matches(text, '^(?:[x×✕𝑥\s!]|<[^>]*>|<teammate-message)*$'))
    qualify row_number() over (
        partition by session_id, agent_id, role, coalesce(uuid, if(operation is null, version_at || ' ' || line_number, sent_at || text))
        order by version_at, line_number
    ) = 1
)

select m.session_id, m.agent_id, role, sent_at, text, uuid, turn_number, coalesce(is_rewound, false) as is_rewound
from distinct_messages as m
asof left join _prompts on _prompts.session_id = m.session_id and m.sent_at >= _prompts.prompted_at;
