package advisor

import (
	"fmt"
	"slices"
	"strings"
)

// Severity says how much a finding matters. A greater value matters more.
type Severity int

const (
	// Info is a tip.
	Info Severity = iota + 1
	// Warning means that the script may fail or give wrong rows, costs much more
	// than it needs to, or has a setting that does nothing.
	Warning
	// Error means that the script will fail or give wrong rows.
	Error
)

var severityNames = [...]string{"info", "warning", "error"}

func (s Severity) String() string { return severityNames[s-Info] }

// ParseSeverity reads a severity's name in any letter case.
func ParseSeverity(name string) (Severity, error) {
	i := slices.Index(severityNames[:], strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown severity %q; use one of: %s", name, strings.Join(severityNames[:], ", "))
	}
	return Info + Severity(i), nil
}

// Category says what kind of harm a finding predicts. A greater value costs more.
type Category int

const (
	// Noop is text that has no effect.
	Noop Category = iota + 1
	// Slow is a costly plan, small files or skew.
	Slow
	// Wrong is wrong or lost rows, with no error from Hive.
	Wrong
	// Fails is an error from Hive.
	Fails
)

func (c Category) String() string { return [...]string{"noop", "slow", "wrong", "fails"}[c-Noop] }
