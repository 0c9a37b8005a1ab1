// Package properties reads Java's .properties files with the place of every byte, and substitutes
// the ${name} references that Oozie and Azkaban allow in their values.
package properties

import (
	"strconv"
	"strings"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

const blanks = " \t\f"

// Parse returns the values of a file, and its comments that hold the word "hadvise".
// As in Java, no text is an error, and the last value of a key counts.
func Parse(file host.File) (values Set, comments []host.Comment) {
	values, covered := Set{}, 0
	p := parser{file, len(file.Text) - len(strings.TrimPrefix(file.Text, source.BOM))}
	for p.skip(blanks + "\r\n"); p.pos < len(file.Text); p.skip(blanks + "\r\n") {
		start := p.pos
		if p.at("#!") {
			for p.pos < len(file.Text) && !p.at("\r\n") {
				p.pos++
			}
			if strings.Contains(file.Text[start:p.pos], "hadvise") {
				comments = append(comments, host.Comment{Span: source.Span{Start: start, End: p.pos}})
			}
			continue
		}
		key := p.readUntil(blanks + "=:\r\n")
		if p.skip(blanks); p.at("=:") {
			p.pos++
		}
		p.skip(blanks)
		values[key.String()] = p.readUntil("\r\n").TrimSpace()
		for ; covered < len(comments); covered++ {
			comments[covered].Covers = source.Span{Start: start, End: p.pos}
		}
	}
	return values, comments
}

type parser struct {
	host.File
	pos int
}

func (p *parser) at(anyOf string) bool {
	return p.pos < len(p.Text) && strings.IndexByte(anyOf, p.Text[p.pos]) >= 0
}

func (p *parser) skip(anyOf string) {
	for p.at(anyOf) {
		p.pos++
	}
}

// readUntil reads up to one of some bytes that no backslash escapes.
func (p *parser) readUntil(ends string) host.Text {
	var parts []host.Text
	for stops := ends + `\`; ; {
		start := p.pos
		for p.pos < len(p.Text) && !p.at(stops) {
			p.pos++
		}
		parts = append(parts, host.Copy(p.At(start, p.pos), escape))
		if !p.at(`\`) {
			return host.Join(parts...)
		}
		start = p.pos
		meant := p.readEscape()
		parts = append(parts, host.Decoded(meant, p.At(start, p.pos), escape))
	}
}

func (p *parser) readEscape() string {
	p.pos++
	rest := p.Text[p.pos:]
	if rest == "" {
		return ""
	}
	if p.pos++; rest[0] == '\r' || rest[0] == '\n' {
		if strings.HasPrefix(rest, "\r\n") {
			p.pos++
		}
		p.skip(blanks)
		return ""
	}
	if i := strings.IndexByte("tnrf", rest[0]); i >= 0 {
		return "\t\n\r\f"[i : i+1]
	}
	if rest[0] == 'u' && len(rest) > 4 {
		if code, err := strconv.ParseUint(rest[1:5], 16, 16); err == nil {
			p.pos += 4
			return string(rune(code))
		}
	}
	return rest[:1]
}

func escape(text string) (string, bool) {
	return strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(text), !strings.Contains(text, "$")
}
