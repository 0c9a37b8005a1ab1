package properties

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// Set holds values by name, with their references still in them.
type Set map[string]host.Text

// Merge returns the values of several sets, of which a later one overrides an earlier one.
func Merge(sets ...Set) Set {
	merged := Set{}
	for _, set := range sets {
		maps.Copy(merged, set)
	}
	return merged
}

// samplePattern matches an empty value, a date or a time, and the usual ways to write "fill this in".
var samplePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^['"]?(|(19[7-9]|20[0-3])\d([-/]?[01]\d([-/]?[0-3]\d([ T_-]?\d\d[\d:.]*(Z|[+-][\d:]+)?)?)?)?|` +
		`yyyy[-/mdh]*|mm|dd|hh|x{3,}|\?+|todo|tbd|(change|replace)[-_ ]?me|<[^<>]+>|@[\w.]+@|%[\w.]+%|\[[\w. -]+\]|__\w+__)['"]?$`)
})

// WithoutSamples returns the set with a hole for each sample value, such as a date, which a real run overrides.
func (s Set) WithoutSamples() Set {
	kept := maps.Clone(s)
	for name, value := range s {
		if samplePattern().MatchString(value.String()) {
			kept[name] = host.Hole(name, value.Place())
		}
	}
	return kept
}

// maxDepth is how deep values may refer to values. It is Hadoop's own limit.
const maxDepth = 20

// Resolver substitutes the references in the values of one set. It is not safe for concurrent use.
type Resolver struct {
	// Evaluate, if not nil, gives the value of a reference that names no property.
	Evaluate func(expression string, at source.Location) (host.Text, bool)

	set      Set
	resolved map[string]host.Text
	depth    int
}

// NewResolver returns the resolver of a set, which it does not change.
func NewResolver(set Set) *Resolver { return &Resolver{set: set, resolved: map[string]host.Text{}} }

// Get returns a property with its references substituted.
func (r *Resolver) Get(name string) (host.Text, bool) {
	if value, ok := r.resolved[name]; ok {
		return value, true
	}
	written, ok := r.set[name]
	if !ok || r.depth == maxDepth {
		return host.Text{}, false
	}
	r.resolved[name] = host.Hole(name, written.Place()) // This ends the search in a value that refers to itself.
	r.depth++
	r.resolved[name] = r.Expand(name, written)
	r.depth--
	return r.resolved[name], true
}

// Expand substitutes the references in a text. What only a run knows becomes a hole, which is named
// after the property that it refers to, or else after the given name.
func (r *Resolver) Expand(name string, text host.Text) host.Text {
	var parts []host.Text
	masked, copied, unnamed := text.Masked(), 0, 0
	for {
		start, end := nextReference(masked, copied)
		if start < 0 {
			return host.Join(append(parts, text.Slice(copied, len(masked)))...)
		}
		expression, at := strings.TrimSpace(masked[start+len("${"):end-1]), text.Where(source.Span{Start: start, End: end})
		value, ok := r.Get(expression)
		if !ok && r.Evaluate != nil {
			value, ok = r.Evaluate(expression, at)
		}
		switch {
		case ok:
		case !strings.ContainsAny(expression, "( "):
			value = host.Hole(expression, at)
		case end-start == len(masked):
			value = host.Hole(name, at)
		default:
			unnamed++
			value = host.Hole(name+"_"+strconv.Itoa(unnamed), at)
		}
		parts, copied = append(parts, text.Slice(copied, start), value.UsedAt(at)), end
	}
}

// nextReference finds a ${...}, in which quotes may hide a brace. start is -1 if there is none.
func nextReference(text string, from int) (start, end int) {
	if start = strings.Index(text[from:], "${"); start < 0 {
		return -1, -1
	}
	start += from
	depth, quote := 0, byte(0)
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == '{':
			depth++
		case c == '}':
			if depth--; depth == 0 {
				return start, i + 1
			}
		}
	}
	return -1, -1
}
