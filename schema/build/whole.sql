-- A full build resolves every session.
create temp macro facts(name) as table select * exclude (batch, is_new) from all_facts(name);

create temp macro is_in_scope(key) as true;
