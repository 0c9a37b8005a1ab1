package jinja

import (
	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Value is nil for none, a bool, an int, a Decimal, a String, a *List, a *Dict, a Function, a macro,
// an Unknown or an undefined value.
type Value any

// Unknown is a value that only a run knows. It holds an expression for that value, and prints as {{ expression }}.
// An empty one is replaced with the expression that gave it.
type Unknown string

// Decimal is a number with a fraction, as it is written. Nothing is computed from it.
type Decimal string

// undefined is an argument that was left out, or a key that a Dict lacks.
type undefined struct{}

// String is a text that knows where it was written.
type String struct {
	host.Text
	// Partial is set when some of it is still Jinja.
	Partial bool
}

// NewString returns a string that no template holds.
func NewString(text string) String { return String{Text: host.Made(text, source.Location{})} }

// Known returns the text of a String that is wholly known.
func Known(v Value) (string, bool) {
	if s, ok := v.(String); ok && !s.Partial {
		return s.String(), true
	}
	return "", false
}

// List is a list or a tuple.
type List struct {
	Items []Value
	mutable
}

// Dict is a dict with strings for keys, or an object.
type Dict struct {
	Keys   []string
	Values map[string]Value
	// Open is set when it may have keys that hadvise does not know, as dbt's objects have.
	Open bool
	// Shown, if not nil, is what it prints as.
	Shown Value
	// Call, if not nil, makes it a function too.
	Call Function
	mutable
}

// mutable tracks the changes to a container in branches that may not run.
type mutable struct {
	// uncertainty is the renderer's when the container was made.
	uncertainty int
	// isUnknown is set once it has changed in a way that is not known.
	isUnknown bool
}

// Set adds a key, or gives it a new value.
func (d *Dict) Set(key string, value Value) {
	if d.Values == nil {
		d.Values = map[string]Value{}
	}
	if _, exists := d.Values[key]; !exists {
		d.Keys = append(d.Keys, key)
	}
	d.Values[key] = value
}

// Function is a function that the caller of Render gives the template, such as dbt's ref.
type Function func(Call) Value

// Call holds a function's arguments.
type Call struct {
	Positional []Value
	Named      Dict
	At         source.Location
	// Body renders the inside of a {% call %} block. It is nil for any other call.
	Body func() String
}

// Argument returns the argument at a position, or else that of a name.
func (c Call) Argument(position int, name string) (Value, bool) {
	if position < len(c.Positional) {
		return c.Positional[position], true
	}
	value, ok := c.Named.Values[name]
	return value, ok
}

type macro struct {
	*statement
	file host.File
	// scope is the one that it was defined in.
	scope *scope
}

// Truth returns what a condition makes of a value, and whether that is known.
func Truth(v Value) (truth, known bool) {
	switch v := v.(type) {
	case nil, undefined:
		return false, true
	case bool:
		return v, true
	case int:
		return v != 0, true
	case String:
		return v.Len() > 0, !v.Partial
	case *List:
		return len(v.Items) > 0, !v.isUnknown
	case *Dict:
		return len(v.Keys) > 0 || v.Open, !v.isUnknown
	case Unknown, Decimal:
		return false, false
	}
	return true, true
}

// Print returns a value as {{ }} prints it.
func Print(v Value, at source.Location) String {
	switch v := v.(type) {
	case String:
		return v
	case undefined:
		return String{}
	case nil, bool, int, Decimal:
		return String{Text: host.Made(spell(v), at)}
	case *Dict:
		if v.Shown != nil {
			return Print(v.Shown, at)
		}
	}
	return String{host.Made("{{ "+spell(v)+" }}", at), true}
}

// Concat joins strings.
func Concat(parts ...String) (joined String) {
	texts := make([]host.Text, len(parts))
	for i, part := range parts {
		texts[i], joined.Partial = part.Text, joined.Partial || part.Partial
	}
	joined.Text = host.Join(texts...)
	return joined
}

// Trimmed returns the string without the white space at its ends.
func (s String) Trimmed() String { return String{s.TrimSpace(), s.Partial} }
