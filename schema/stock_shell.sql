-- DuckDB 2 stores if(a, b, c) in a view as a call of a macro, which a 1.5 shell lacks.
create macro "if"(condition, when_true, otherwise) as case when condition then when_true else otherwise end;
