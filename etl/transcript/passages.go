package transcript

import (
	"bytes"
	"cmp"

	"github.com/valyala/fastjson"
)

// Passages returns the running text in a line that the client put in, such as an
// attachment. If the line has a file or a tool with some name, it returns just that one's.
func Passages(line []byte, name string) (passages []string) {
	new(Parser).Records(line, func(record *fastjson.Value) {
		payload := cmp.Or(record.Get("attachment"), record.Get("shape"))
		eachString(cmp.Or(partNamed(payload, name), record.Get("rendered"), payload.Get("system"), payload), func(text []byte) {
			if bytes.ContainsAny(text, " \n") && !IsFiller(text) { // ids and types have no space
				passages = append(passages, string(text))
			}
		})
	})
	return passages
}

func partNamed(value *fastjson.Value, name string) (part *fastjson.Value) {
	if name == "" || value == nil {
		return nil
	}
	if is(value.Get("name"), name) || is(value.Get("path"), name) {
		return value
	}
	for _, item := range value.GetArray() {
		part = cmp.Or(part, partNamed(item, name))
	}
	value.GetObject().Visit(func(_ []byte, field *fastjson.Value) { part = cmp.Or(part, partNamed(field, name)) })
	return part
}
