package lsp

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hadvise/advisor/catalog"
	"hadvise/advisor/estimate"
	"hadvise/advisor/hive"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
)

func (h *hoverText) describeSetting(c *cursor, name string) {
	profile := c.Session.Profile()
	definition, defined := profile.Lookup(name)
	before, after := c.Session.Get(name), c.SessionAfter(c.Session).Get(name)
	switch {
	case !defined && after.Origin.Kind == session.Absent:
		h.addParagraph("%s is not a setting that hadvise knows in "+profile.Title()+".", name)
		return
	case !defined:
		h.addParagraph("%s has a value, but it is not a setting that hadvise knows.", name)
	case definition.Type == session.TypeRemoved:
		h.addParagraph("%s has been removed, and nothing reads it.", name)
	case after.Key != name:
		definition, _ = profile.Lookup(after.Key)
		h.addParagraph("%s is an old name of %s, which takes "+acceptedValues(definition)+".", name, after.Key)
	default:
		h.addParagraph("%s takes "+acceptedValues(definition)+".", name)
	}
	if after.IsSet() {
		h.describeValue("Value", after)
	}
	if before.IsSet() && before.Origin != after.Origin {
		h.describeValue("Before this command", before)
	}
	if initial := profile.Default(name); initial.Origin.Kind == session.FromDefault {
		h.describeValue("Default", initial)
	}
}

// acceptedValues describes the values that a setting takes, escaped for use in a format.
func acceptedValues(definition session.Definition) string {
	if definition.Type == session.TypeString && !definition.Restricted() {
		return "text"
	}
	return strings.ReplaceAll(definition.Expects(), "%", "%%")
}

// describeValue gives a setting's value and its origin. Only a real value is quoted, so that the word "empty" is
// not taken for one.
func (h *hoverText) describeValue(label string, setting session.Setting) {
	isDefault := setting.Origin.Kind == session.FromDefault
	origin, texts := ", from %s", []string{setting.Origin.String()}
	if isDefault {
		origin, texts = " ("+setting.Origin.String()+")", nil
	}
	value := "%s"
	switch {
	case secret.IsName(setting.Key) && !isDefault:
		texts = slices.Insert(texts, 0, secret.Mask)
	case setting.Value != "":
		texts = slices.Insert(texts, 0, setting.Value)
	case setting.Known:
		value = "empty"
	default:
		value = "unknown"
	}
	h.addParagraph(label+": "+value+origin, texts...)
}

var functionKinds = map[hive.FunctionKind]string{
	hive.Scalar:      "a built-in function",
	hive.Aggregate:   "a built-in aggregate function",
	hive.Window:      "a built-in window function, which needs OVER",
	hive.Table:       "a built-in table function, which turns each row into any number of rows",
	hive.Partitioned: "a built-in function that stands in FROM and takes a table",
}

func (h *hoverText) describeFunction(c *cursor) {
	name, version := c.tokens[c.at].Name(), c.Session.Version()
	f := hive.LookupFunction(name)
	switch {
	case c.Session.Registers(name):
		h.addParagraph("%s is a function or macro that the script creates.", name)
		return
	case f == nil || c.tokens.word(c.at-1) == "." || slices.Contains(operatorWords, name):
		return
	}
	first, last := f.Releases()
	h.addParagraph("%s is "+functionKinds[f.Kind]+". "+releasesText(first, last), name)
	if !f.In(version) {
		if !c.Session.Profile().IsAny() {
			h.addParagraph(c.Session.Profile().Title() + " lacks it.")
		}
		version = last
	}
	for _, usage := range f.Usage(version) {
		h.addParagraph("%s", usage)
	}
	if c.Node == nil {
		return
	}
	for _, call := range c.Resolve().Calls() {
		if node, ok := call.Node.(*ast.Call); ok && node.NameSpan == c.tokens[c.at].Span && call.Type.Known() && f.Kind != hive.Table {
			h.addParagraph("This call returns %s.", call.Type.String())
			break
		}
	}
}

// operatorWords are listed among Hive's functions, but are not written as calls.
var operatorWords = []string{"and", "or", "not", "in", "between", "case", "when", "like", "rlike", "regexp", "div"}

func releasesText(first, last hive.Version) string {
	if first == last {
		return "Only Hive " + first.String() + " has it."
	}
	return "Hive " + first.String() + " to " + last.String() + " have it."
}

func (h *hoverText) describeColumn(c column) {
	if !c.typ.Known() {
		return
	}
	h.addParagraph("%s: %s", c.name, c.typ.String())
	switch {
	case c.partition:
		h.addParagraph("It is a partition column of %s.", c.table)
	case c.table != "":
		h.addParagraph("It is a column of %s.", c.table)
	}
}

func (h *hoverText) describeTable(c *cursor, name catalog.Name) {
	if _, isCTE := c.cteNamed(name); isCTE {
		h.addParagraph("%s is defined in this statement's WITH clause.", name.Table)
		return
	}
	t := c.table(name)
	switch {
	case t == nil:
		h.addParagraph("hadvise has neither the DDL nor the size of %s. Add its CREATE TABLE to the project, or list it in a catalog.", name.String())
		return
	case t.IsView:
		h.addParagraph("%s is a view.", t.Name.String())
	case t.Size.Known:
		h.addParagraph("%s holds "+sizeText(&t.Facts)+".", t.Name.String())
	default:
		h.addParagraph("The size of %s is unknown. Give it in a catalog, or in a comment: %s", t.Name.String(), "-- hadvise: size "+t.Name.String()+"=SIZE")
	}
	if t.Format != "" && t.Format != catalog.OtherFormat {
		h.addParagraph("Format: %s", string(t.Format))
	}
	h.listColumns("Partitioned by: ", t.PartitionColumns)
	h.listColumns("Columns: ", t.Columns)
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

func (h *hoverText) listColumns(label string, columns []catalog.Column) {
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
	h.addParagraph(format, texts...)
}
