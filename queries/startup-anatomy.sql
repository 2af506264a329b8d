-- What is start-up made of?
--
-- The mean start-up of each agent type, in tokens, split into what the client sent.
-- The whole is measured, and divided by size as in `profile`. The rest is the
-- environment, hooks, reminders, and parts that a version does not record. Forks
-- are left out.
--
-- topic: context
-- param by choice(model, week): split each agent type further
-- show: agent_type, model, week, runs, startup_tokens, system_prompt_tokens, tools_tokens, instructions_tokens,
--   skill_list_tokens, agent_list_tokens, brief_tokens, rest_tokens
-- drop: runs, agent_list_tokens, brief_tokens, skill_list_tokens
-- label startup_tokens: Start-up
-- label system_prompt_tokens: System prompt
-- label tools_tokens: Tools
-- label instructions_tokens: CLAUDE.md
-- label skill_list_tokens: Skill list
-- label agent_list_tokens: Agent list
-- label brief_tokens: Brief
-- label rest_tokens: Rest
-- empty: no run in this period records what it started with, as transcripts do from Claude Code 2.1.258 on
-- example: --since 7d
-- example: --agent-type general-purpose --by week
select
    agent_type,
    if(getvariable('by') = 'model', model, null) as model,
    if(getvariable('by') = 'week', date_trunc('week', first_requested_at)::date, null) as week,
    count(*) as runs,
    avg(startup_tokens) as startup_tokens,
    -- Means over all runs, so that the parts add up.
    sum(columns('^(system_prompt|tools|instructions|skill_list|agent_list|brief|rest)_tokens$')) / count(*)
from selected_startups()
where system_prompt_tokens is not null or instructions_tokens is not null
group by 1, 2, 3
order by sum(count(*)) over (partition by agent_type) desc, agent_type, 2, 3;
