-- One row per list price, in US dollars per million tokens. A request takes the
-- rows of its model that are in force on its UTC day, of its speed or else
-- `standard`, and of those the highest prompt_tokens_over that its context exceeds.
--
-- column model: Normalised model id, or a provider's id as the user's row has it.
-- column speed: `standard` or `fast`.
-- column prompt_tokens_over: The row prices the whole of a request whose context exceeds this.
-- column valid_from: First day in force. A model's first rows also cover earlier days. Null if unknown.
-- column valid_until: First day no longer in force. Null while it holds.
-- column input: Price of input that is not cached. Null, like the other four, where a learned price is not yet known.
-- column cache_write_5m: Price of a five-minute cache write.
-- column cache_write_1h: Price of a one-hour cache write.
-- column cache_read: Price of a cache read.
-- column output: Price of output.
-- column status: How well the row is confirmed: `official`, `official_cache_derived`, `secondary`, `client`, `unconfirmed` or `learned`. A user's row has their own text, or `own`.
-- column source: `built-in`, `learned` from the client's totals, or the file that the row comes from.
create table prices (
    model varchar, speed varchar, prompt_tokens_over bigint, valid_from date, valid_until date,
    input double, cache_write_5m double, cache_write_1h double, cache_read double, output double,
    status varchar, source varchar
);

-- One row per model of the built-in list, also if the user has replaced its rows.
create table _listed_models (model varchar);

-- One row per finished session, speed and model that has no list price, with the
-- rates at which its tokens come to the client's own total. learn/ fills it.
create table _session_rates (
    session_key bigint, model varchar, speed varchar, until_at timestamptz,
    input double, cache_write_5m double, cache_write_1h double, cache_read double, output double
);
