-- One row per thread that records some part of its start-up, in estimated tokens.
create macro _startup_parts() as table
select
    thread_key,
    -- These two can be recorded twice, in two forms.
    estimated_tokens(arg_max(bytes, position) filter (part = 'system_prompt')) as _system_prompt,
    estimated_tokens(arg_max(bytes, position) filter (part = 'tools')) as _tools,
    estimated_tokens(sum(bytes) filter (part = 'skills')) as _skill_list,
    estimated_tokens(sum(bytes) filter (part = 'agents')) as _agent_list,
    estimated_tokens(sum(bytes) filter (part = 'prompt')) as _brief,
    coalesce(list_sum([_system_prompt, _tools, _skill_list, _agent_list, _brief]), 0) as _beside_instructions
from context_parts
where requests_before = 0 or part = 'tools' and requests_before = 1
group by thread_key;

-- One row per model that has a fit, good to 5%, of start-up less its other recorded
-- parts on the size of the instruction files. It takes the whole archive.
--
-- column tokens_per_byte: The slope of the model's narrowest such fit.
create macro instruction_token_rates() as table
with _sizes as (
    select
        struct_pack(agent_type, model) as series, session_id,
        instruction_bytes as x, startup_tokens - coalesce(_beside_instructions, 0) as y
    from threads
    left join _startup_parts() using (thread_key)
    where is_fresh_start
)

select series.model, arg_min(slope, (slope_high - slope_low, series.agent_type)) as tokens_per_byte
from clustered_fit('_sizes')
-- No tokenizer is outside these bounds, so such a slope has another cause.
where slope_high - slope <= 0.05 * slope and slope between 0.1 and 1.05
group by series.model;

create macro _instruction_tokens(bytes, tokens_per_byte) as coalesce(bytes * tokens_per_byte, estimated_tokens(bytes));

-- The rows of selected_threads() that began afresh (no fork or Warmup), each with
-- its start-up split into estimated parts that add up to startup_tokens.
--
-- column system_prompt_tokens: The system prompt. Null if not recorded.
-- column tools_tokens: The tool definitions. Null if not recorded.
-- column instructions_tokens: The instruction files. Null if unknown.
-- column skill_list_tokens: The list of skills. Null if not recorded.
-- column agent_list_tokens: The list of agent types. Null if not recorded.
-- column brief_tokens: The first prompt. Null if not recorded.
-- column rest_tokens: What the other parts leave, those not recorded included.
create macro selected_startups() as table
with _estimated as (
    select
        * exclude (tokens_per_byte, _beside_instructions),
        _instruction_tokens(instruction_bytes, tokens_per_byte) as _instructions,
        coalesce(_beside_instructions, 0) + coalesce(_instructions, 0) as _all,
        -- Estimates that exceed the measured whole shrink to fit it.
        if(_all > startup_tokens, startup_tokens / _all, 1) as _scale
    from selected_threads()
    left join _startup_parts() using (thread_key)
    left join instruction_token_rates() using (model)
    where is_fresh_start
)

select
    * exclude (_system_prompt, _tools, _instructions, _skill_list, _agent_list, _brief, _all, _scale),
    _system_prompt * _scale as system_prompt_tokens,
    _tools * _scale as tools_tokens,
    _instructions * _scale as instructions_tokens,
    _skill_list * _scale as skill_list_tokens,
    _agent_list * _scale as agent_list_tokens,
    _brief * _scale as brief_tokens,
    greatest(startup_tokens - _all, 0) as rest_tokens
from _estimated;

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
