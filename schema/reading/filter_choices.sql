-- The rows of ask.Choices: what the filters can be set to, the most used first.
select
    (select list(project order by threads desc, project) from (select project, count(*) as threads from _threads where project is not null group by all)) as projects,
    (select list(model order by requests desc, model) from (select model, count(*) as requests from _requests group by all)) as models,
    (select list(distinct machine order by machine) from _threads where machine is not null) as machines,
    count(*) as requests, min(requested_at) as first_request_at
from _requests
