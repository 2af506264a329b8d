-- One row per thread, with the tokens that each part had in its first request.
create macro _startup_parts() as table
with _parts as (
    -- All members of a list are of one part.
    select distinct cause_key, case
        when source in ('tool_definitions', 'mcp_definitions') then 'tools'
        when source = 'skills' and label is null then 'skill_list'
        when name = 'agent_listing_delta' then 'agent_list'
        else source
    end as part
    from _causes
)

select
    thread_key,
    sum(tokens) filter (part = 'system_prompt')::double as system_prompt_tokens,
    -- A client that does not record its tools may still list some names.
    if(system_prompt_tokens is null or bool_or(part = 'startup'), null, sum(tokens) filter (part = 'tools'))::double as tools_tokens,
    sum(tokens) filter (part = 'instructions')::double as instructions_tokens,
    sum(tokens) filter (part = 'skill_list')::double as skill_list_tokens,
    sum(tokens) filter (part = 'agent_list')::double as agent_list_tokens,
    sum(tokens) filter (part = 'prompt')::double as brief_tokens
from _entries
semi join (from _layers where first_request = 1) using (thread_key, layer)
join _parts using (cause_key)
group by thread_key;

-- The rows of selected_threads() that began afresh (no fork or Warmup), each with
-- its start-up split as in the ledger, into parts that add up to startup_tokens.
--
-- column system_prompt_tokens: The system prompt. Null if not recorded.
-- column tools_tokens: The tool definitions, and what MCP servers add. Null if not recorded.
-- column instructions_tokens: The instruction files. Null if unknown.
-- column skill_list_tokens: The list of skills. Null if not recorded.
-- column agent_list_tokens: The list of agent types. Null if not recorded.
-- column brief_tokens: The first prompt. Null if not recorded.
-- column rest_tokens: What the other parts leave, those not recorded included.
create macro selected_startups() as table
select
    * replace (coalesce(instructions_tokens, if(instruction_bytes is null, null, 0)) as instructions_tokens),
    startup_tokens - list_sum([0, system_prompt_tokens, tools_tokens, instructions_tokens, skill_list_tokens, agent_list_tokens, brief_tokens])
        as rest_tokens
from selected_threads()
left join _startup_parts() using (thread_key)
where is_fresh_start;

-- The parts of start-up, instructions and brief aside, that differ by `least_tokens`
-- or more between two rows of selected_startups(), largest first, as text such as
-- `tools +22,000`.
create macro startup_changes(before, after, least_tokens) as
[
    change.part || ' ' || signed_count(change.tokens)
    for change in list_reverse_sort([
        {size: abs(difference.tokens), part: difference.part, tokens: difference.tokens}
        for difference in [
            {part: 'system prompt', tokens: after.system_prompt_tokens - before.system_prompt_tokens},
            {part: 'tools', tokens: after.tools_tokens - before.tools_tokens},
            {part: 'skill list', tokens: after.skill_list_tokens - before.skill_list_tokens},
            {part: 'agent list', tokens: after.agent_list_tokens - before.agent_list_tokens}
        ]
    ])
    if change.size >= least_tokens
];
