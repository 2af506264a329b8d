-- The rows of ledger.Call.
select
    thread_key, request_key, tool_name, coalesce(file_path, label) as label,
    input_key, epoch_us(input_version_at) as input_version, input_position, input_bytes,
    result_key, epoch_us(result_version_at) as result_version, result_position, result_bytes, unsized_tokens
from added_rows('_tool_calls')
where is_in_portion(session_key)
