package jinja

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// maxSpelling keeps the name of an unknown value short, however it was built.
const maxSpelling = 200

// spell writes a value as an expression.
func spell(v Value) string {
	var text strings.Builder
	spellInto(&text, v)
	return fitForTag(text.String())
}

func spellInto(text *strings.Builder, v Value) {
	switch v := v.(type) {
	case nil:
		text.WriteString("None")
	case bool:
		text.WriteString(map[bool]string{true: "True", false: "False"}[v])
	case int, Decimal, Unknown:
		fmt.Fprint(text, v)
	case String:
		text.WriteString(strconv.Quote(v.Slice(0, min(v.Len(), maxSpelling)).String()))
	case *List:
		spellItems(text, len(v.Items), func(i int) Value { return v.Items[i] })
	case *Dict:
		spellItems(text, len(v.Keys), func(i int) Value { return v.Values[v.Keys[i]] })
	default:
		text.WriteString("value")
	}
}

func spellItems(text *strings.Builder, count int, item func(int) Value) {
	text.WriteString("[")
	for i := 0; i < count && text.Len() <= maxSpelling; i++ {
		spellInto(text, item(i))
		text.WriteString(",")
	}
	text.WriteString("]")
}

// fitForTag makes an expression short and safe to write between Jinja's marks. Different expressions stay
// different.
func fitForTag(expression string) string {
	if len(expression) > maxSpelling {
		expression = fmt.Sprintf("%s %x", expression[:maxSpelling/2], crc32.ChecksumIEEE([]byte(expression)))
	}
	return strings.Map(func(r rune) rune {
		if r == '{' || r == '}' || r == ';' {
			return '_'
		}
		return r
	}, expression)
}
