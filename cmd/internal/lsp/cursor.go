package lsp

import (
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// cursor is a word of HiveQL in a buffer, with the statement that holds it. It works on tokens, since a half-typed
// statement has no syntax tree.
type cursor struct {
	*analysis.Statement
	tokens tokens
	// at is the word's index among the tokens, and written its place in the buffer.
	at      int
	written source.Span
}

// cursorAt reads text in place of the result's file, and returns the word that holds or ends at an offset, or nil.
func cursorAt(result *advisor.Result, text string, offset int) (found *cursor) {
	length := func(span source.Span) int { return span.End - span.Start }
	for _, script := range result.SessionsWith(text) {
		for _, s := range script.Statements() {
			if s.Via != nil || s.File.Origin == nil && (offset < s.Span.Start || offset > s.Span.End) {
				continue
			}
			all := tokens(slices.Collect(s.Tokens()))
			for i, t := range all {
				// In a host file several words may be shown at the offset, so the one with the shortest place wins.
				written := s.File.Written(t.Span).Span
				if (all.isName(i) || t.Kind == token.Raw) && written.Start <= offset && offset <= written.End &&
					(found == nil || length(written) < length(found.written)) {
					found = &cursor{s, all, i, written}
				}
			}
		}
	}
	return found
}

// dottedName returns the parts of the dotted name at the cursor, the index of its first token, and the index of
// the part that the cursor is on.
func (c *cursor) dottedName() (parts []string, first, on int) {
	for first = c.at; c.tokens.word(first-1) == "." && c.tokens.isName(first-2); {
		first -= 2
	}
	return c.tokens.parts(first), first, (c.at - first) / 2
}

// namesTable reports whether the cursor stands where a table's name does.
func (c *cursor) namesTable() bool {
	_, first, _ := c.dottedName()
	switch c.tokens.word(first - 1) {
	case "table", "into", "view", "exists", "join", "update", "describe", "formatted", "extended":
		return c.tokens.word(first-2) != "lateral" && c.tokens.word(c.at) != "table"
	case "partitions", "tblproperties":
		return c.tokens.word(0) == "show"
	case "like", "desc":
		return first == 1 || c.tokens.word(0) == "create" && !slices.ContainsFunc(c.tokens[:first], func(t token.Token) bool { return t.Word == "select" })
	}
	return slices.ContainsFunc(slices.Concat(c.scopes()...), func(r relation) bool { return r.table.Table != "" && r.first == first })
}

// tableName returns the table that the cursor names, by its name or by an alias.
func (c *cursor) tableName() (catalog.Name, bool) {
	parts, _, on := c.dottedName()
	if c.namesTable() {
		return nameOf(parts), true
	}
	if r := c.relationNamed(parts[on]); r != nil && r.table.Table != "" && (on < len(parts)-1 || r.aliasAt == c.at) {
		return r.table, true
	}
	return catalog.Name{}, false
}

func nameOf(parts []string) catalog.Name {
	if len(parts) == 1 {
		return catalog.ParseName(parts[0])
	}
	return catalog.NewName(parts[0], parts[1])
}

// substituted returns a name with the values of its variables.
func (c *cursor) substituted(name catalog.Name) catalog.Name {
	if !name.HasVariable() {
		return name
	}
	written := name.String()
	for _, use := range c.Variables {
		if value, known := c.Session.Variable(use.Name); known {
			written = strings.ReplaceAll(written, token.Lower(c.File.Slice(use.Span)), value)
		}
	}
	return catalog.ParseName(written)
}

// table returns what is known of a table at the cursor's statement, or nil. That includes a table which the
// statement creates.
func (c *cursor) table(name catalog.Name) *catalog.Table {
	tables := c.Catalog
	if c.Node != nil && catalog.Creates(c.Node) != nil {
		tables = tables.Apply(c.Session.Database(), c.Whole().Node)
	}
	return tables.Find(c.Session.Database(), c.substituted(name))
}

// settingAt returns the place of the setting's name around an offset of the buffer, if it follows set or reset.
func (c *cursor) settingAt(text string, offset int) (key source.Span, found bool) {
	inKey := func(r rune) bool { return r < 0x80 && (host.IsNameByte(byte(r)) || strings.ContainsRune(".-:", r)) }
	key.Start = len(strings.TrimRightFunc(text[:offset], inKey))
	key.End = len(text) - len(strings.TrimLeftFunc(text[offset:], inKey))
	before := strings.TrimRight(text[:key.Start], " \t\r\n")
	verb := strings.ToLower(before[len(strings.TrimRightFunc(before, inKey)):])
	if verb != "set" && verb != "reset" || slices.Contains([]string{"update", "merge", "alter"}, c.tokens.word(0)) {
		return key, false
	}
	const namespace = "hiveconf:"
	if strings.HasPrefix(text[key.Start:offset], namespace) {
		key.Start += len(namespace)
	}
	return key, !strings.Contains(text[key.Start:key.End], ":")
}
