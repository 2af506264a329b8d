package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/valyala/fastjson"
)

// Listing is a list of tools, skills or servers that rides in the context as one
// item. Thousands of threads carry the same few, so its members are stored apart.
type Listing struct {
	Key     Key    `column:"list_key"`
	Members string `column:"members"` // JSON
}

type member struct {
	Source string `json:"source"`
	Name   string `json:"name,omitempty"`
	Label  string `json:"label,omitempty"`
	Bytes  int64  `json:"bytes"`
}

// listing stores the members once for the piece, and returns their key.
func (e *Extractor) listing(members []member) (key Key) {
	for _, m := range members {
		key = (key + Key(m.Bytes)).with([]byte(m.Source)).with([]byte(m.Name)).with([]byte(m.Label))
	}
	if key == 0 || e.listed[key] {
		return key
	}
	if e.encodedLists[key] == "" {
		encoded, _ := json.Marshal(members) // of strings and numbers, so it cannot fail
		e.encodedLists[key] = string(encoded)
	}
	e.listed[key] = true
	e.Listings = append(e.Listings, Listing{key, e.encodedLists[key]})
	return key
}

func toolMember(name string, size int64) member {
	if rest, isMCP := strings.CutPrefix(name, "mcp__"); isMCP {
		server, tool, _ := strings.Cut(rest, "__")
		return member{"mcp_definitions", server, tool, size}
	}
	return member{Source: "tool_definitions", Name: name, Bytes: size}
}

// definedTools leaves out those that the API keeps back until they are searched for.
func (e *Extractor) definedTools(tools *fastjson.Value) (members []member) {
	for _, tool := range tools.GetArray() {
		// A snapshot repeats the name and description around what is sent.
		if sent := cmp.Or(tool.Get("schema"), tool); !tool.GetBool("defer_loading") && !sent.GetBool("defer_loading") {
			members = append(members, toolMember(e.labels.of(tool.Get("name")), jsonBytes(sent)))
		}
	}
	return members
}

func (e *Extractor) deferredTools(attachment *fastjson.Value) (members []member) {
	for _, value := range attachment.GetArray("addedNames") {
		name := e.labels.of(value)
		members = append(members, toolMember(name, int64(len(name)+1)))
	}
	return members
}

// notInToolNames matches what the client replaces in a server's name to name its tools.
var notInToolNames = regexp.MustCompile(`[^\w-]`)

func (e *Extractor) serverInstructions(attachment *fastjson.Value) (members []member) {
	names, blocks := attachment.GetArray("addedNames"), attachment.GetArray("addedBlocks")
	for i := range min(len(names), len(blocks)) {
		server := notInToolNames.ReplaceAllString(e.labels.of(names[i]), "_")
		members = append(members, member{Source: "mcp_definitions", Name: server, Bytes: jsonBytes(blocks[i])})
	}
	return members
}

// listedSkills reads a list whose entries are `- name` or `- name: description`.
// A description can have such lines of its own, so recorded names come first.
func (e *Extractor) listedSkills(attachment *fastjson.Value) (members []member) {
	names := attachment.GetArray("names")
	entries := bytes.Split(bytes.TrimPrefix(attachment.GetStringBytes("content"), []byte("- ")), []byte("\n- "))
	if len(entries) == 1 && IsFiller(entries[0]) {
		return nil
	}
	for i, entry := range entries {
		name, _, _ := bytes.Cut(entry, []byte(": "))
		size := int64(len(entry) + len("\n- "))
		isNamed := func(known *fastjson.Value) bool { return bytes.Equal(known.GetStringBytes(), name) }
		switch {
		case len(names) == len(entries):
			members = append(members, member{Source: "skills", Name: e.labels.of(names[i]), Bytes: size})
		case len(name) > 0 && len(names) == 0 && consistsOf(name, "_.:/-"), slices.ContainsFunc(names, isNamed):
			members = append(members, member{Source: "skills", Name: label(name), Bytes: size})
		case len(members) > 0:
			members[len(members)-1].Bytes += size
		}
	}
	return members
}

// invokedSkills are the bodies that the client puts back after a compaction.
func (e *Extractor) invokedSkills(attachment *fastjson.Value) (members []member) {
	for _, skill := range attachment.GetArray("skills") {
		members = append(members, member{"skills", e.labels.of(skill.Get("name")), "body", jsonBytes(skill)})
	}
	return members
}
