package transcript

import "github.com/valyala/fastjson"

// Redaction keeps the length of every text and key, so it moves none of these sizes.

// jsonBytes is about the length of a value as JSON, without its escapes.
func jsonBytes(value *fastjson.Value) (size int64) {
	const quotes, separator, scalar = 2, 1, 4
	if value == nil {
		return 0
	}
	switch value.Type() {
	case fastjson.TypeString:
		return int64(len(value.GetStringBytes())) + quotes
	case fastjson.TypeArray:
		for _, element := range value.GetArray() {
			size += jsonBytes(element) + separator
		}
	case fastjson.TypeObject:
		value.GetObject().Visit(func(key []byte, field *fastjson.Value) {
			size += int64(len(key)) + quotes + separator + jsonBytes(field) + separator
		})
	default:
		return scalar
	}
	return size + separator
}

// eachString visits every string in a value, at any depth.
func eachString(value *fastjson.Value, visit func([]byte)) {
	if text := value.GetStringBytes(); text != nil {
		visit(text)
	}
	for _, element := range value.GetArray() {
		eachString(element, visit)
	}
	value.GetObject().Visit(func(_ []byte, field *fastjson.Value) { eachString(field, visit) })
}

// unsizedTokens is the most that the blocks of content which are no text can hold.
func unsizedTokens(content *fastjson.Value) (tokens int64) {
	for _, block := range content.GetArray() {
		switch string(block.GetStringBytes("type")) {
		case "image", "tool_reference": // the API expands a reference to the tool's definition
			tokens += 5000
		case "document":
			tokens += 300_000
		}
	}
	return tokens
}

// thinkingBytes estimates the length of a block's thinking. Its text is only a
// summary or is left out, but its signature holds the whole, encrypted.
func thinkingBytes(block *fastjson.Value) int64 {
	const envelopeBytes = 200
	if sealed := len(block.GetStringBytes("signature")) + len(block.GetStringBytes("data")); sealed > envelopeBytes {
		return int64(sealed-envelopeBytes)*2/3 + 1
	}
	return int64(len(block.GetStringBytes("thinking"))) + 1
}

// Blocks are the sizes of a response's own words.
type Blocks struct {
	ThinkingBytes int64 `column:"thinking_bytes"`
	ReplyBytes    int64 `column:"reply_bytes"`
}

func blocksOf(content *fastjson.Value) Blocks {
	blocks := Blocks{ReplyBytes: int64(len(content.GetStringBytes()))}
	for _, block := range content.GetArray() {
		switch string(block.GetStringBytes("type")) {
		case "thinking", "redacted_thinking":
			blocks.ThinkingBytes += thinkingBytes(block)
		case "text":
			blocks.ReplyBytes += int64(len(block.GetStringBytes("text")))
		}
	}
	return blocks
}
