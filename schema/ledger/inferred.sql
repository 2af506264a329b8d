-- More rows of ledger.Event: the instruction files that git history shows an older thread to have loaded.
select thread_key, item_key, 'instructions' as source, path as name, bytes, 'inferred' as role
from _inferred_instructions()
where path is not null and is_in_portion(session_key)
