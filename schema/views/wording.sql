-- A number as a change: rounded, with its sign, such as `+22,000`.
create macro signed_count(n) as
if(round(n) >= 0, '+', '') || format('{:,}', round(n)::bigint);

-- A text as one word of a shell's command line.
create macro shell_word(text) as
if(regexp_full_match(text, '[\w./:@+-]+'), text, '''' || replace(text, '''', '''\''''') || '''');
