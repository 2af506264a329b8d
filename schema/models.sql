-- A model id as the price list has it. It drops dates, `[1m]`, `-thinking`, and the
-- wrapping of Bedrock, Vertex and gateways: `us.anthropic.claude-sonnet-4-5-20250929-v1:0`
-- and `anthropic/claude-4.5-sonnet` are both `claude-sonnet-4-5`.
create macro normalized_model(id) as
case when not contains(lower(id), 'claude') then trim(id) else
    lower(trim(id))
        .regexp_replace('^.*[/.:_-]claude', 'claude')
        .regexp_replace('\[\w+\]', '', 'g')
        .regexp_replace('[-_]thinking(-(low|medium|high|max|\d+k))?', '')
        .regexp_replace('([-@]20\d\d-?\d\d-?\d\d|-latest|@default)?(-v\d+)?(:\w+)*(@20\d{6})?$', '')
        .regexp_replace('(\d)[._](\d)', '\1-\2', 'g')
        -- Up to version 3 the number comes first, and from 4 on the family does.
        .regexp_replace('^claude-([4-9](?:-\d)?)-([a-z]+)$', 'claude-\2-\1')
        .regexp_replace('^claude-([a-z]+)-(3(?:-\d)?)$', 'claude-\2-\1')
        .regexp_replace('^(claude-[a-z]+-\d)-0$', '\1')
end;

-- What a model id says of its provider: the text before `claude`, such as
-- `eu.anthropic.`, or `vertex/` for an id with `@`. Null for a plain id.
create macro model_provider(id) as
coalesce(
    nullif(regexp_extract(lower(trim(id)), '^(?:arn:.*/)?(.*[/.:_-])claude', 1), ''),
    case when regexp_matches(lower(id), 'claude.*@') then 'vertex/' end
);
