package catalog

import "strings"

// factVariables lists the files of tables/, of which the first old batches are
// in the catalog already.
func factVariables(files map[string][]string, old int) string {
	return setFiles("all_files", files, func(int) bool { return true }) +
		setFiles("new_files", files, func(batch int) bool { return batch >= old })
}

// factMacros defines how the SQL of schema/ reads those files.
func factMacros(old int) string {
	return `
		create macro memory.work.read_facts(list, name) as table
		select *, (file_index::bigint << 32) + file_row_number as row_id, file_index::bigint as batch
		from read_parquet(getvariable(list)[name], hive_partitioning = false);
		create macro memory.work.all_facts(name) as table select *, ` + Literal(old == 0) + ` or batch >= ` + Literal(old) + ` as is_new from read_facts('all_files', name);
		create macro memory.work.new_facts(name) as table select * exclude (row_id, batch) from read_facts('new_files', name);`
}

// setFiles sets a variable to the files of the wanted batches, by table.
func setFiles(variable string, files map[string][]string, isWanted func(batch int) bool) string {
	var fields []string
	for table, paths := range files {
		var patterns []string
		for batch, path := range paths {
			if isWanted(batch) {
				patterns = append(patterns, EscapeGlob(path))
			}
		}
		fields = append(fields, Literal(table)+": "+Literal(patterns))
	}
	return "set variable " + variable + " = {" + strings.Join(fields, ", ") + "};"
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// EscapeGlob returns the pattern that matches just this path. DuckDB takes
// every file name for a pattern.
func EscapeGlob(path string) string { return globEscaper.Replace(path) }
