package host

import (
	"slices"
	"strings"
)

// Hiding returns the call with a hole in place of each word that comes from a variable with a secret's name.
// Otherwise a message could quote the word, since the statement alone does not show that it is a secret.
func (c Call) Hiding(isSecret func(name string) bool) Call {
	c.Text, c.Hiveconf, c.Hivevar = c.Text.hiding(isSecret), slices.Clone(c.Hiveconf), slices.Clone(c.Hivevar)
	for _, list := range [...][]Assignment{c.Hiveconf, c.Hivevar} {
		for i := range list {
			list[i].Value = list[i].Value.hiding(isSecret)
		}
	}
	return c
}

func (t Text) hiding(isSecret func(name string) bool) Text {
	hides := func(p piece) bool { return p.pastedVariable() != "" && isSecret(p.pastedVariable()) }
	if !slices.ContainsFunc(t.pieces, hides) {
		return t
	}
	hidden := Text{tooLong: t.tooLong}
	for _, p := range t.pieces {
		if hides(p) {
			p = Hole(p.pastedVariable(), p.at).pieces[0]
		}
		hidden.add(p)
	}
	return hidden
}

// pastedVariable returns the name of the variable whose one-word value the piece is, or "".
func (p piece) pastedVariable() string {
	if p.kind != made || p.text == "" || p.at.File == nil || strings.ContainsAny(p.text, " \t\n") {
		return ""
	}
	name := strings.Trim(p.at.File.Slice(p.at.Span), "${} ")
	if name != holeName(name) {
		return ""
	}
	return name
}
