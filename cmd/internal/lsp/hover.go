package lsp

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/report"
	"hadvise/advisor/report/markup"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// The limits on a hover: the columns that it lists of a table, and the bytes that it shows of a value or type.
const (
	maxListed = 20
	maxQuoted = 400
)

// hoverText gathers the paragraphs of a hover.
type hoverText struct {
	paragraphs []string
	markdown   bool
	// redact masks the secrets of the buffer.
	redact func(string) string
}

// addParagraph formats a paragraph. The texts come from the user's files, so they are quoted and their secrets are
// masked.
func (h *hoverText) addParagraph(format string, texts ...string) {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		if text = markup.Clip(h.redact(text), maxQuoted); h.markdown {
			quoted[i] = markup.Code(text)
		} else {
			quoted[i] = report.Printable(text)
		}
	}
	h.paragraphs = append(h.paragraphs, fmt.Sprintf(format, quoted...))
}

func (s *server) hover(params positionParams) *hover {
	d, result := s.resultFor(params.TextDocument)
	if result == nil {
		return nil
	}
	offset := d.offsetOf(params.Position)
	c := cursorAt(result, d.Text, offset)
	if c == nil {
		return nil
	}
	formats, inHost := s.client.TextDocument.Hover.ContentFormat, result.Secrets()
	h := &hoverText{
		markdown: len(formats) == 0 || slices.Contains(formats, "markdown"),
		redact:   func(text string) string { return inHost.Redact(c.Secrets().Redact(text)) },
	}
	span := h.describe(c, d.Text, offset)
	if len(h.paragraphs) == 0 {
		return nil
	}
	contents := markupContent{"plaintext", strings.Join(h.paragraphs, "\n\n")}
	if h.markdown {
		contents.Kind = "markdown"
	}
	return &hover{contents, d.rangeOf(span)}
}

// describe says what is known of the word at a cursor, and returns its place in the buffer.
func (h *hoverText) describe(c *cursor, text string, offset int) source.Span {
	if key, isSetting := c.settingAt(text, offset); isSetting && key.Start < key.End {
		h.describeSetting(c, text[key.Start:key.End])
		return key
	}
	if c.tokens[c.at].Kind == token.Raw {
		return c.written
	}
	if name, isTable := c.tableName(); isTable {
		h.describeTable(c, name)
	} else if c.tokens.word(c.at+1) == "(" {
		h.describeFunction(c)
	} else if found, isColumn := c.column(); isColumn {
		h.describeColumn(found)
	}
	return c.written
}
