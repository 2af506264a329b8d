-- Rows of `requests`, in a table or CTE given by name, with what the same tokens
-- would have cost otherwise: `from repriced('t', 'claude-sonnet-5-5', '1h')`.
-- `to_model` is a model as `prices` names it, and `to_ttl` is `5m` or `1h` for
-- all cache writes. Either may be a column, or null for no change. Prices are
-- those of the request's day and context size. The rows keep their own columns,
-- less the cost and price of each class of token.
--
-- column what_if_usd: US dollars under that model and lifetime. Null if the model has no price.
create macro repriced(actual, to_model, to_ttl) as table
with _changed as (
    select
        columns(lambda name: not regexp_full_match(name, '.*_price|(input|cache_write|cache_read|output|cost)_usd|model|cache_write_(5m|1h)_tokens')),
        _actual.model as _model,
        _actual.cost_usd as _cost_usd,
        _actual.cache_write_5m_tokens as _5m_tokens,
        _actual.cache_write_1h_tokens as _1h_tokens,
        coalesce(to_model, _model) as model,
        case to_ttl::varchar when '5m' then _5m_tokens + _1h_tokens when '1h' then 0 else _5m_tokens end as cache_write_5m_tokens,
        case to_ttl::varchar when '1h' then _5m_tokens + _1h_tokens when '5m' then 0 else _1h_tokens end as cache_write_1h_tokens
    from query_table(actual) as _actual
)

select
    columns(lambda name: not regexp_full_match(name, '_.*|.*_price|(input|cache_write|cache_read|output|cost)_usd|model|cache_write_(5m|1h)_tokens')),
    _model as model, _5m_tokens as cache_write_5m_tokens, _1h_tokens as cache_write_1h_tokens,
    _cost_usd as cost_usd, _repriced.cost_usd as what_if_usd
from priced('_changed') as _repriced;

-- One row per priced model, at its latest standard price for a short context.
--
-- column family: `haiku`, `sonnet`, `opus`, `fable` or `mythos`. Null for any other model.
-- column released_on: First day of its first price. Null if unknown.
-- column long_context_tokens: A context over this has a higher price. Null if there is one price for all.
-- column input: US dollars for a million input tokens; likewise cache_write_5m, cache_write_1h, cache_read and output.
create macro latest_prices() as table
select
    model,
    nullif(regexp_extract(model, 'haiku|sonnet|opus|fable|mythos'), '') as family,
    released_on,
    nullif(context_up_to, 9223372036854775807) as long_context_tokens,
    input, cache_write_5m, cache_write_1h, cache_read, output
from _rates
left join (select model, min(valid_from) as released_on from prices group by model) using (model)
where id = model and speed = 'standard' and context_over < 0 and input is not null
qualify row_number() over (partition by model order by from_at > now(), if(from_at > now(), null, from_at) desc, from_at) = 1;

-- The priced model that a user's text names: its id in any spelling, or else the newest
-- that has the text in its name, as for `sonnet` or `opus-4.5`. It refuses any other
-- text, and names the nearest model. Null for null.
create macro named_model(text) as (
    with _candidates as (
        select
            model, normalized_model(text) as _wanted, model = _wanted as _is_exact,
            not regexp_matches(_wanted, 'claude-.*\d') and contains(model, regexp_replace(lower(_wanted), '[. ]', '-', 'g')) as _has_text,
            greatest(jaro_similarity(model, _wanted), jaro_similarity(family, _wanted)) as _similarity,
            coalesce(_version_numbers(model), []) as _version
        from latest_prices()
        where text is not null
    )
    select if(_is_exact or _has_text, model, error('no price for ' || _wanted || ': try ' || model || ', or see `cclake prices`'))
    from (from _candidates order by _is_exact desc, _has_text desc, if(_has_text, 1, _similarity) desc, _version desc, model limit 1)
);

-- One row per model that has a cheaper one to try: the highest version of the next family down.
--
-- column cheaper_model: Opus for Fable and Mythos, Sonnet for Opus, Haiku for Sonnet.
create macro cheaper_models() as table
with _latest as (select model, family, output from latest_prices())

select dear.model, arg_max(cheap.model, (_version_numbers(cheap.model), cheap.model)) as cheaper_model
from _latest as dear
join _latest as cheap
    on cheap.family = case dear.family when 'fable' then 'opus' when 'mythos' then 'opus' when 'opus' then 'sonnet' when 'sonnet' then 'haiku' end
    and cheap.output < dear.output
group by dear.model;
