package lsp

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/report"
	"hadvise/advisor/report/markup"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// maxListed is how many columns a table's hover lists, and maxQuoted how many bytes of a value or type any shows.
const (
	maxListed = 20
	maxQuoted = 400
)

// card gathers the paragraphs of a hover.
type card struct {
	paragraphs []string
	markdown   bool
	// redact masks the secrets of the buffer.
	redact func(string) string
}

// say adds a paragraph. Each argument is a user's text, and is shown as it is written, without secrets.
func (k *card) say(format string, texts ...string) {
	quoted := make([]any, len(texts))
	for i, text := range texts {
		if text = markup.Clip(k.redact(text), maxQuoted); k.markdown {
			quoted[i] = markup.Code(text)
		} else {
			quoted[i] = report.Printable(text)
		}
	}
	k.paragraphs = append(k.paragraphs, fmt.Sprintf(format, quoted...))
}

func (s *server) hover(params positionParams) *hover {
	d, result := s.analysed(params.TextDocument)
	if result == nil {
		return nil
	}
	offset := d.offsetOf(params.Position)
	c := cursorAt(result, d.Text, offset)
	if c == nil {
		return nil
	}
	formats, inHost := s.client.TextDocument.Hover.ContentFormat, secret.ScanFile(result.File)
	k := &card{
		markdown: len(formats) == 0 || slices.Contains(formats, "markdown"),
		redact:   func(text string) string { return inHost.Redact(c.Secrets().Redact(text)) },
	}
	span := k.describe(c, d.Text, offset)
	if len(k.paragraphs) == 0 {
		return nil
	}
	contents := markupContent{"plaintext", strings.Join(k.paragraphs, "\n\n")}
	if k.markdown {
		contents.Kind = "markdown"
	}
	return &hover{contents, d.rangeOf(span)}
}

// describe says what is known of the word at a cursor, and returns its place in the buffer.
func (k *card) describe(c *cursor, text string, offset int) source.Span {
	if key, isSetting := c.settingAt(text, offset); isSetting && key.Start < key.End {
		k.setting(c, text[key.Start:key.End])
		return key
	}
	if c.tokens[c.at].Kind == token.Raw {
		return c.written
	}
	if name, isTable := c.tableName(); isTable {
		k.table(c, name)
	} else if c.tokens.word(c.at+1) == "(" {
		k.function(c)
	} else if found, isColumn := c.column(); isColumn {
		k.column(found)
	}
	return c.written
}

func (k *card) setting(c *cursor, name string) {
	profile := c.Session.Profile()
	definition, defined := profile.Lookup(name)
	before, after := c.Session.Get(name), c.SessionAfter(c.Session).Get(name)
	switch {
	case !defined && after.Origin.Kind == session.Absent:
		k.say("%s is not a setting that hadvise knows in "+profile.Title()+".", name)
		return
	case !defined:
		k.say("%s has a value, but it is not a setting that hadvise knows.", name)
	case definition.Type == session.TypeRemoved:
		k.say("%s has been removed, and nothing reads it.", name)
	case after.Key != name:
		k.say("%s is an old name of %s, which takes "+takes(definition)+".", name, after.Key)
	default:
		k.say("%s takes "+takes(definition)+".", name)
	}
	if after.IsSet() {
		k.say("Value: %s, from %s", valueOf(after), after.Origin.String())
	}
	if before.IsSet() && before.Origin != after.Origin {
		k.say("Before this command: %s, from %s", valueOf(before), before.Origin.String())
	}
	if initial := profile.Default(name); initial.Origin.Kind == session.FromDefault {
		k.say("Default: %s ("+initial.Origin.String()+")", valueOf(initial))
	}
}

// takes words the values of a setting, as a part of a format.
func takes(definition session.Definition) string {
	if definition.Type == session.TypeString && !definition.Restricted() {
		return "text"
	}
	return strings.ReplaceAll(definition.Expects(), "%", "%%")
}

// valueOf shows a mask for a secret, whose value a session never holds.
func valueOf(setting session.Setting) string {
	switch {
	case secret.IsName(setting.Key):
		return secret.Mask
	case setting.Value == "" && setting.Known:
		return "empty"
	case setting.Value == "":
		return "unknown"
	}
	return setting.Value
}

var functionKinds = map[hive.FunctionKind]string{
	hive.Scalar:      "a built-in function",
	hive.Aggregate:   "a built-in aggregate function",
	hive.Window:      "a built-in window function, which needs OVER",
	hive.Table:       "a built-in table function, which turns each row into any number of rows",
	hive.Partitioned: "a built-in function that stands in FROM and takes a table",
}

func (k *card) function(c *cursor) {
	name, version := c.tokens[c.at].Name(), c.Session.Version()
	f := hive.LookupFunction(name)
	switch {
	case c.Session.Registers(name):
		k.say("%s is a function or macro that the script creates.", name)
		return
	case f == nil || c.tokens.word(c.at-1) == "." || slices.Contains(operatorWords, name):
		return
	}
	first, last := f.Releases()
	k.say("%s is "+functionKinds[f.Kind]+". "+releasesText(first, last), name)
	if !f.In(version) {
		if !c.Session.Profile().IsAny() {
			k.say(c.Session.Profile().Title() + " lacks it.")
		}
		version = last
	}
	for _, usage := range f.Usage(version) {
		k.say("%s", usage)
	}
	if c.Node == nil {
		return
	}
	for _, call := range c.Resolve().Calls() {
		if node, ok := call.Node.(*ast.Call); ok && node.NameSpan == c.tokens[c.at].Span && call.Type.Known() && f.Kind != hive.Table {
			k.say("This call returns %s.", call.Type.String())
			break
		}
	}
}

// operatorWords are in the table of functions, and are not written as calls.
var operatorWords = []string{"and", "or", "not", "in", "between", "case", "when", "like", "rlike", "regexp", "div"}

func releasesText(first, last hive.Version) string {
	if first == last {
		return "Only Hive " + first.String() + " has it."
	}
	return "Hive " + first.String() + " to " + last.String() + " have it."
}

func (k *card) column(c column) {
	if !c.typ.Known() {
		return
	}
	k.say("%s: %s", c.name, c.typ.String())
	switch {
	case c.partition:
		k.say("It is a partition column of %s.", c.table)
	case c.table != "":
		k.say("It is a column of %s.", c.table)
	}
}

func (k *card) table(c *cursor, name catalog.Name) {
	if _, isCTE := c.cteNamed(name); isCTE {
		k.say("%s is defined in this statement's WITH clause.", name.Table)
		return
	}
	t := c.table(name)
	switch {
	case t == nil:
		k.say("hadvise has neither the DDL nor the size of %s. Add its CREATE TABLE to the project, or list it in a catalog.", name.String())
		return
	case t.IsView:
		k.say("%s is a view.", t.Name.String())
	case t.Size.Known:
		k.say("%s holds "+sizeText(&t.Facts)+".", t.Name.String())
	default:
		k.say("The size of %s is unknown. Give it in a catalog, or in a comment: %s", t.Name.String(), "-- hadvise: size "+t.Name.String()+"=SIZE")
	}
	if t.Format != "" && t.Format != catalog.OtherFormat {
		k.say("Format: %s", string(t.Format))
	}
	k.list("Partitioned by: ", t.PartitionColumns)
	k.list("Columns: ", t.Columns)
}

func sizeText(facts *catalog.Facts) string {
	parts := []string{facts.Size.Size()}
	for i, count := range [...]estimate.Estimate{facts.Rows, facts.FileCount, facts.Partitions} {
		if count.Known && count.Expected > 0 {
			parts = append(parts, count.Expect([...]string{"row", "file", "partition"}[i]))
		}
	}
	text := strings.Join(parts, ", ")
	if facts.Written {
		return text + " at this point of the script"
	}
	if !facts.AsOf.IsZero() {
		text += ", as of " + facts.AsOf.Format(time.DateOnly)
	}
	return text
}

func (k *card) list(label string, columns []catalog.Column) {
	if len(columns) == 0 {
		return
	}
	var texts []string
	for _, c := range columns[:min(len(columns), maxListed)] {
		texts = append(texts, strings.TrimSpace(c.Name+" "+c.Type))
	}
	format := label + "%s" + strings.Repeat(", %s", len(texts)-1)
	if rest := len(columns) - len(texts); rest > 0 {
		format += fmt.Sprintf(" and %d more", rest)
	}
	k.say(format, texts...)
}
