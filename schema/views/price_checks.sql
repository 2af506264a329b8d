-- One row per model whose built-in price the client no longer charges: its total for
-- the latest session that ran at that one price is over 1% off.
--
-- column changed_at: End of the first session since which none has agreed.
-- column sessions: Number of sessions since then.
-- column list_usd: US dollars that the client's tokens for them come to at the built-in price.
-- column client_usd: US dollars that the client gives for them.
create view changed_prices as
with compared as (
    select
        totals.model, recorded_at, client_usd,
        list_dot_product(tokens, [input, cache_write_5m, cache_write_1h, cache_read, output]) * factor / 1e6 as list_usd,
        max(recorded_at) filter (abs(client_usd - list_usd) <= 0.01 * list_usd) over (partition by totals.model) as agreed_at
    from _billed_totals as totals
    join _rates
        on _rates.id = totals.model and _rates.speed = totals.speed
        and first_requested_at >= from_at and last_requested_at < until_at and peak_context_tokens <= context_up_to
    -- In a fast or long session, the calls that leave no usage may have had another price.
    where has_one_tariff and totals.speed = 'standard' and context_over < 0 and source = 'built-in'
)

select model, min(recorded_at) as changed_at, count(*) as sessions, sum(list_usd) as list_usd, sum(client_usd) as client_usd
from compared
where recorded_at > coalesce(agreed_at, '-infinity')
group by model;

create view _used_models as
select distinct raw_model, model, provider from _requests;

create view _unmatched_prices as
with _own as materialized (
    select distinct model, source, concat(model_provider(model), normalized_model(model)) as id
    from prices
    where source not in ('built-in', 'learned') and model not in (select model from _listed_models)
)

select model, source
from _own
-- Joined this way round, no request is read unless the user has such a row.
where id not in (select id from (select unnest([model, concat(provider, model)]) as id from _requests) join _own using (id));

-- One row per id in the user's prices that matches no request and no built-in model.
--
-- column model: The id, as `prices` has it.
-- column source: The file that has it.
-- column nearest_model: The most alike of the ids in the transcripts and the built-in list.
create view unmatched_prices as
select model, source, arg_max(name, (jaro_winkler_similarity(model, lower(name)), name)) as nearest_model
from _unmatched_prices, (select raw_model as name from _used_models union select model from _listed_models)
group by model, source;
