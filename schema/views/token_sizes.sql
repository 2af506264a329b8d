-- One row per model whose tokens the archive has measured: the median over its first
-- 500 steps that consist of large tool results. Any other model counts as 3.
--
-- column bytes_per_token: Bytes of UTF-8 to one token.
create view token_sizes as
select model, bytes_per_token from _ledger_basis where model is not null;

-- token_sizes the other way round, as it applies to an instruction file.
--
-- column tokens_per_byte: Tokens to one byte of UTF-8.
create macro instruction_token_rates() as table
select model, 1 / bytes_per_token as tokens_per_byte from token_sizes;

-- The tokens in a text of so many bytes of UTF-8. Without a figure from token_sizes it
-- takes three bytes for a token, which fits code, tool output and Japanese.
create macro estimated_tokens(bytes, bytes_per_token := null) as bytes / coalesce(bytes_per_token, 3);

-- The rows of selected_tool_calls(), each with the size of its result.
--
-- column result_tokens: Tokens of the result in the ledger, or estimated from its size if it was never sent. Null without a result.
create macro measured_tool_calls() as table
with _calls as materialized (from selected_tool_calls()),

_sizes as (
    select thread_key, item_key as result_key, sum(tokens)::double as result_tokens
    from _entries
    semi join (select result_key as item_key from _calls) using (item_key)
    where not is_moved
    group by all
)

from _calls left join _sizes using (thread_key, result_key);
