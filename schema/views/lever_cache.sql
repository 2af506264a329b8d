-- A lever is a macro with a row for each change that it can price: `lever`, `subject`, saving_usd,
-- error_usd, `risk`, and what its wording needs as `target`, `size` or `members`. advice() gathers them.
-- Here `replayed` names rows of _advised_requests().
--
-- The other cache lifetime. The replay has been off by up to a twentieth of the cost.
create macro _cache_lever(replayed) as table
select
    'cache' as lever, if(agent_id is null, 'main conversations', 'subagents') as subject,
    cheaper_ttl(sum(cost_usd), sum(cost_5m_usd), sum(cost_1h_usd)) as target,
    sum(cost_usd) - least(sum(cost_5m_usd), sum(cost_1h_usd)) as saving_usd,
    0.05 * sum(cost_usd) as error_usd,
    'none' as risk
from query_table(replayed)
group by subject;

-- Rebuilds that no lifetime avoids. After a long break a new session writes its start and not
-- the whole history, but has to find its way again. Where no cause is known, neither is the cure.
create macro _rebuild_lever(replayed) as table
with _rebuilds as (
    select
        case
            when rebuild_cause = 'compaction' then null
            when gap_seconds > 3600 then if(agent_id is null, 'breaks', null)
            when gap_seconds > previous_ttl_seconds then null
            when rebuild_cause = 'model_switch' then 'model switches'
            when rebuild_cause in ('tools_changed', 'system_changed') then 'changes of tools'
            else 'other causes'
        end as subject,
        if(
            subject = 'breaks',
            least(rebuilt_tokens, greatest(context_tokens - restart_tokens, 0)) * cache_write_price,
            rebuilt_tokens * (cache_write_price - cache_read_price)
        ) as saving_usd
    from query_table(replayed)
    where rebuilt_tokens > 0 and subject is not null
)

select
    'rebuild' as lever, subject, count(*) as size, sum(saving_usd) as saving_usd,
    sum(saving_usd) * if(subject in ('breaks', 'other causes'), 0.5, 0.1) as error_usd,
    case subject when 'breaks' then 'quality' when 'other causes' then 'may not help' else 'none' end as risk
from _rebuilds
group by subject;
