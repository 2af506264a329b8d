-- A lever's change in words. They name no file that was read and no command that was run, so that they can be passed on.
create macro _change_words(lever, subject, target, size, members) as
case lever
    when 'cache' then format('Cache {} for {}', subject, if(target = '1h', 'an hour', 'five minutes'))
    when 'compact' then format('Compact at {:,} tokens', size)
    when 'model' then format('Run {} on {}', if(subject = 'main', 'main conversations', subject), target)
    when 'trim' then format('Trim {} from {:,} to {} characters', subject, size, target)
    when 'results' then format('Keep {} results short', subject)
    when 'batch' then format('Give one {} run all its tasks of a turn', subject)
    when 'fold' then format('Do the work of {} in its parent', subject)
    when 'together' then format('The {} settings together', size)
    when 'unused' then case target
        when 'mcp_definitions' then format('Unload the unused MCP server {}', subject)
        else format('Unload {} unused {}', len(members), if(len(members) = 1, rtrim(subject, 's'), subject))
    end
    when 'rebuild' then case subject
        when 'breaks' then 'Start afresh after a break of over an hour'
        when 'model switches' then 'Keep to one model within a session'
        when 'changes of tools' then 'Keep tools and settings fixed within a session'
        else 'Avoid cache rebuilds of no recorded cause'
    end
end;
