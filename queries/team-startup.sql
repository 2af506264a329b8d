-- How does start-up grow with instruction size, across the team?
--
-- A least-squares line of start-up tokens on the characters of the instruction
-- files, for each agent type and model, since baselines and tokenizers differ.
-- The slope is tokens per character, and the intercept is start-up without any
-- instructions. Both are empty where the size never varied. Forks, Warmups and
-- threads of unknown size are left out. Members differ in tools and skills too,
-- which this line does not allow for.
--
-- topic: teams
-- param exports text required: the `folder` that the team exports to
-- show: agent_type, model, runs, slope, intercept_tokens, r2
-- drop: r2
-- label startup_tokens_median: Median start-up
-- label instruction_chars_median: Median chars
-- label intercept_tokens: Intercept
-- label r2: r²
-- empty: no exported thread has a known instruction size in this period
-- example: --exports /mnt/team/usage --agent-type general-purpose
with fits as (
    select
        agent_type,
        model,
        count(*) as runs,
        count(distinct member) as members,
        median(startup_tokens) as startup_tokens_median,
        median(instruction_chars) as instruction_chars_median,
        min(instruction_chars) < max(instruction_chars) as has_sizes,
        min(startup_tokens) < max(startup_tokens) as has_startups,
        regr_slope(startup_tokens, instruction_chars) as slope,
        regr_intercept(startup_tokens, instruction_chars) as intercept,
        regr_r2(startup_tokens, instruction_chars) as r2
    from team_threads
    where startup_tokens is not null and instruction_chars is not null and not is_fork and not is_warmup
    group by agent_type, model
)

select
    agent_type, model, runs, members, startup_tokens_median, instruction_chars_median,
    case when has_sizes then slope end as slope,
    case when has_sizes then intercept end as intercept_tokens,
    case when has_sizes and has_startups then r2 end as r2
from fits
order by runs desc, agent_type, model;
