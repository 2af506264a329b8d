create view _current_parse_issues as
from _parse_issues
anti join (select version_at, supersedes as hash_through from _pieces) using (version_at, hash_through);

-- One row per line that is archived but could not be read, or only in part.
--
-- column session_id: The session that the line's file belongs to. Null if that is unknown.
-- column path: The file, below projects/.
-- column line_number: Place in the file, from 1.
-- column problem: Why it could not be read.
create view unread_lines as
select distinct session_id, path, line_number, problem
from _current_parse_issues
where problem is not null;

-- One row per type of line that this release does not know. Such lines are archived.
--
-- column line_type: The value of their `type`.
-- column lines: How many there are.
-- column example_path: A file that has one, below projects/.
create view unknown_line_types as
select line_type, sum(lines)::bigint as lines, min(path) as example_path
from (select distinct line_type, lines, path, hash_through from _current_parse_issues where line_type is not null)
group by line_type;
