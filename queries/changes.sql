-- Did an upgrade or a new setting make the work dearer?
--
-- It finds lasting steps, newest first, and names what changed on that day: the
-- client, the model, the effort, an instruction file, an MCP server or a skill.
--
--   startup_tokens   The context of a run's first request, without its brief.
--   rebuild_rate     Requests that wrote the context again, though the cache had
--                    not expired and there was no compaction or change of model.
--   cache_lifetime   The lifetime of most cache writes, in seconds.
--   output_tokens    Per response, in sessions that logged their final counts.
--   result_tokens    Per tool result, estimated from its size.
--   tool_error_rate  Tool results that are marked as errors.
--
-- Work is compared only within one project, agent type and model, and a session
-- counts once. A step without a project is one across all of them. The dollars
-- are an estimate for 30 days at the recent volume of work, and negative for a gain.
-- That something changed on the same day does not prove it the cause.
-- docs/guide/changes.md gives the method and its error.
--
-- topic: changes
-- show: day, project, agent_type, change, cause, monthly_usd
-- label monthly_usd: Cost a month
-- narrows: always
-- empty: no lasting change was found in this period
-- example: --since 14d
-- example: --project shop --sort monthly
select day, project, agent_type, metric, before, after, cause, monthly_usd, change, days, previous_day, z
from lasting_steps()
where not is_covered
order by day desc, monthly_usd desc nulls last, project, agent_type, metric;
