-- Writes a year of made-up transcripts with the given number of requests: 25 to
-- a thread and 8 threads to a session, the first being its main conversation.
create macro dice(seed, purpose, sides) as (hash(seed, purpose) % sides)::integer;

create table threads as
select
    thread,
    md5((thread // 8)::varchar)::uuid as sessionId,
    if(thread % 8 = 0, null, left(md5(thread::varchar), 17)) as agentId,
    ['Explore', 'general-purpose', 'Plan', 'reviewer'][dice(thread, 'type', 4) + 1] as agent_type,
    case
        when thread % 97 = 5 then 'claude-unpriced-9'
        else ['claude-opus-5-5', 'claude-sonnet-5-5', 'claude-haiku-4-5'][dice(thread, 'model', 3) + 1]
    end as model,
    if(agent_type = 'Explore' and agentId is not null, 0, 200 + dice(thread // 8, 'size', 8000)) as instruction_chars,
    timestamp '2026-01-01' + to_minutes(dice(thread // 8, 'start', 364 * 24 * 60) + thread % 8 * 10) as started_at
from range(getvariable('requests') // 25) as t (thread);

copy (
    select
        if(step = 0, 'attachment', 'assistant') as type,
        md5(thread || '/' || step)::uuid as uuid,
        sessionId, agentId, agentId is not null as isSidechain, agent_type as attributionAgent,
        '/home/dev/shop' as cwd, '2.1.328' as version,
        strftime(started_at + to_seconds(step * 20), '%Y-%m-%dT%H:%M:%SZ') as timestamp,
        if(step = 0, {
            type: 'instructions',
            files: [{path: '/home/dev/shop/CLAUDE.md', type: 'Project', content: repeat('x', instruction_chars)}]
        }, null) as attachment,
        if(step = 0, null, {
            id: 'msg_' || replace(uuid::varchar, '-', ''), model: model, stop_reason: 'end_turn',
            usage: {
                input_tokens: 1 + dice(uuid, 'input', 20),
                cache_creation_input_tokens: dice(uuid, 'write', 3000),
                cache_read_input_tokens: 9000 + instruction_chars // 3 + step * 1500 + dice(uuid, 'read', 1000),
                output_tokens: dice(uuid, 'output', 2000)
            }
        }) as message
    from threads, range(26) as s (step)
    order by thread, step
) to '.claude/projects/-home-dev-shop/history.jsonl' (format json);
