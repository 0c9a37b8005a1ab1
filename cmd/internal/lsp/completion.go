package lsp

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/hive"
	"hadvise/advisor/secret"
	"hadvise/advisor/session"
	"hadvise/sqlsets"
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// placeholder is inserted at the cursor before a text is read for completion, so that there is always a word
// there.
const placeholder = "x"

// completions gathers the items that may replace the typed part of a word.
type completions struct {
	completionList
	typed string
	at    textRange
}

func (d *document) newCompletions(start, end int) *completions {
	return &completions{completionList{Items: []completionItem{}}, strings.ToLower(d.Text[start:end]), d.rangeOf(source.Span{Start: start, End: end})}
}

// add appends an item. Its sort text keeps this order, which editors would otherwise make alphabetical.
func (o *completions) add(kind int, label, text, detail string) {
	o.Items = append(o.Items, completionItem{Label: label, Kind: kind, Detail: detail, SortText: fmt.Sprintf("%05d", len(o.Items)), TextEdit: textEdit{o.at, text}})
}

func (s *server) complete(params completionParams) completionList {
	nothing := completionList{Items: []completionItem{}}
	d, result := s.resultFor(params.TextDocument)
	if result == nil {
		return nothing
	}
	offset := d.offsetOf(params.Position)
	c := cursorAt(result, d.Text[:offset]+placeholder+d.Text[offset:], offset+len(placeholder))
	if c == nil {
		return nothing
	}
	if key, isSetting := c.settingAt(d.Text, offset); isSetting {
		return d.newCompletions(key.Start, offset).addSettings(c.Session.Profile())
	}
	start := offset
	for start > 0 && host.IsNameByte(d.Text[start-1]) {
		start--
	}
	o := d.newCompletions(start, offset)
	if before, assigns := strings.CutSuffix(strings.TrimRight(d.Text[:start], " \t"), "="); assigns {
		if key, isSetting := c.settingAt(d.Text, len(strings.TrimRight(before, " \t"))); isSetting {
			return o.addValues(c.Session.Profile(), d.Slice(key))
		}
		if params.Context.TriggerCharacter == "=" { // Nobody wants a menu after each comparison.
			return nothing
		}
	}
	if t := c.tokens[c.at]; t.Kind == token.Raw || t.HasHole || c.at == 0 || c.namesTable() {
		return nothing
	}
	parts, _, on := c.dottedName()
	columns := c.membersOf(parts[:on])
	if on == 0 {
		columns = append(c.sortableColumns(), columns...)
	}
	if o.addColumns(c, columns); on == 0 && c.tokens[c.at].Kind == token.Word {
		o.addFunctions(c.Session.Version())
	}
	return o.completionList
}

// addSettings offers the settings whose names hold the typed text, first those that start with it.
func (o *completions) addSettings(profile session.Profile) completionList {
	keys := profile.Keys(o.typed)
	for _, first := range [...]bool{true, false} {
		for _, key := range keys {
			if strings.HasPrefix(strings.ToLower(key), o.typed) == first {
				o.add(itemProperty, key, key, settingDetail(profile, key))
			}
		}
	}
	return o.completionList
}

func settingDetail(profile session.Profile, key string) string {
	definition, _ := profile.Lookup(key)
	if definition.Successor != "" {
		return "an old name of " + definition.Successor
	}
	if initial := profile.Default(key); initial.Value != "" && !secret.IsName(key) {
		return string(definition.Type) + ", default " + initial.Value
	}
	return string(definition.Type)
}

func (o *completions) addValues(profile session.Profile, key string) completionList {
	definition, _ := profile.Lookup(key)
	values := definition.Choices()
	if definition.Type == session.TypeBool {
		values = []string{"true", "false"}
	}
	for _, value := range values {
		if strings.HasPrefix(strings.ToLower(value), o.typed) {
			o.add(itemValue, value, value, "")
		}
	}
	return o.completionList
}

func (o *completions) addColumns(c *cursor, columns []column) {
	seen := map[string]bool{}
	for _, found := range columns {
		if seen[found.name] || !strings.HasPrefix(found.name, o.typed) {
			continue
		}
		seen[found.name] = true
		text, detail := found.name, ""
		if needsBackquotes(text) && c.tokens[c.at].Kind != token.Quoted {
			// A host may need them escaped, and a shell would run what stands between bare ones.
			edit, ok := c.File.WrittenEdit(source.Insert(c.tokens[c.at].Span.Start, "`"+text+"`"))
			if text, _ = c.Escape(edit.Text); !ok {
				continue
			}
		}
		if found.typ.Known() {
			detail = found.typ.String()
		}
		if found.table != "" {
			detail = strings.TrimSpace(detail + " in " + found.table)
		}
		o.add(itemField, found.name, text, secret.Redact(detail))
		o.Items[len(o.Items)-1].FilterText = found.name
	}
}

func needsBackquotes(name string) bool {
	return sqlsets.Reserved(name) || name[0] == '_' || slices.ContainsFunc([]byte(name), func(b byte) bool { return b >= 0x80 || !host.IsNameByte(b) })
}

func (o *completions) addFunctions(version hive.Version) {
	for _, name := range hive.FunctionNames(version) {
		if !strings.HasPrefix(name, o.typed) || slices.Contains(operatorWords, name) {
			continue
		}
		f := hive.LookupFunction(name)
		detail := string(f.Kind) + " function"
		if usage := f.Usage(version); len(usage) == 1 {
			detail = usage[0]
		}
		o.add(itemFunction, name, name, detail)
	}
}
