-- ledger() for a few items of the thread whose key is the variable `read_key`, however long that is. The
-- caller gives their rows in a CTE named _entries: a CTE takes the place of the table of its name, also
-- within a macro. In the same way ledger() is shown only the requests that wrote or held them.
create macro _ledger_of_entries() as table
with _span as materialized (
    select min(least(nullif(written_by, 0), first_request)) as first_index, max(greatest(written_by, last_request)) as last_index
    from _entries left join (from main._layers where thread_key = getvariable('read_key')) using (layer)
),

_layers as (
    select _layers.* from main._layers, _span
    where thread_key = getvariable('read_key') and last_request >= first_index and first_request <= last_index
),

requests as (
    select requests.* from main.requests, _span
    where thread_key = getvariable('read_key') and request_index between first_index and last_index
)

from ledger();
