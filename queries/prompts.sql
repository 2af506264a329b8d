-- Which prompts cost most?
--
-- A turn is a prompt and all the work that it caused, its subagents' included.
-- It counts whole if it was prompted in the period and has a selected request.
-- The share is of all such turns. To read one, run `cclake show SESSION --turn N`.
-- cclake reads the opening of each prompt from raw/; in another shell it is null.
--
-- topic: everyday
-- param top integer = 20: the `number` of turns to list
-- show: prompted_at, session_id, turn_number, prompt, minutes, requests, subagent_runs, cost_usd
-- drop: subagent_runs, minutes
-- total: requests, subagent_runs, cost_usd
-- label turn_number: Turn
-- narrows: always
-- empty: no prompt was answered in this period
-- example: --since 7d --top 5
select
    prompted_at, turn.session_id, turn_number, turn.project,
    coalesce(slash_command, title, parse_filename(turn.project)) as title,
    slash_command, prompt_chars, model,
    round(duration_seconds / 60, 1) as minutes,
    turn.requests, turn.unpriced_requests, turn.subagent_runs,
    turn.input_tokens, turn.output_tokens, turn.cache_write_tokens, turn.cache_read_tokens, turn.cost_usd,
    priced_share(turn.cost_usd, sum(turn.cost_usd) over ()) as cost_share,
    priced_share(turn.subagent_usd, turn.cost_usd) as subagent_share,
    null::varchar as prompt, prompt_address, is_rewound
from selected_turns() as turn
join session_labels() using (session_key)
order by turn.cost_usd desc nulls last, turn.requests desc, prompted_at, turn.session_id, turn_number
limit case when getvariable('top') < 1 then error('--top must be 1 or more') when getvariable('limit') is null then getvariable('top') end;
