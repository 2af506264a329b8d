-- One row per member of each listing of tools, skills or servers that is new.
insert into _causes by name
with listings as (
    select list_key, from_json(any_value(members), '[{"source": "varchar", "name": "varchar", "label": "varchar", "bytes": "bigint"}]') as members
    from new_facts('listings')
    where list_key not in (select cause_key from _causes where is_listed)
    group by list_key
)

select list_key as cause_key, member.source, member.name, member.label, member.bytes / all_bytes as share, true as is_listed
from (select list_key, unnest(members) as member, list_sum([m.bytes for m in members]) as all_bytes from listings);
