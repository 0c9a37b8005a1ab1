package advisor

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"hadvise/advisor/analysis"
	"hadvise/advisor/secret"
)

// fingerprinter names each finding by its rule, file, statement tokens, subject and occurrence.
// Stored baselines hold these names, so a change to the recipe needs a new baseline version.
type fingerprinter struct {
	name        string
	tokens      map[*Statement][sha256.Size]byte
	occurrences map[identity]int
}

type identity struct {
	kind
	tokens [sha256.Size]byte
}

// fingerprint names a file's findings, and sorts them by place. subjects stand in for the findings' own.
func fingerprint(findings []*Finding, name string, subjects map[spot]string) {
	slices.SortStableFunc(findings, func(a, b *Finding) int { return a.Span.Start - b.Span.Start })
	prints, seen := fingerprinter{name: name}, spotter{}
	for _, f := range findings {
		facts := f.Finding
		if len(subjects) > 0 {
			if subject, ok := subjects[seen.next(spot{rule: f.Rule, span: f.Span})]; ok {
				facts.Subject = subject
			}
		}
		f.Fingerprint = prints.next(facts, f.in)
	}
}

// next takes a script's findings in the order of their places. in is the statement that f points at, or nil.
func (p *fingerprinter) next(f analysis.Finding, in *Statement) string {
	if p.tokens == nil {
		p.tokens, p.occurrences = map[*Statement][sha256.Size]byte{}, map[identity]int{}
	}
	if _, hashed := p.tokens[in]; !hashed && in != nil {
		// Even a hash would let a short password be guessed.
		p.tokens[in] = sha256.Sum256([]byte(secret.Redact(in.Normalized())))
	}
	id := identity{kind{f.Rule, f.Subject}, p.tokens[in]}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %x %q %d", f.Rule, p.name, id.tokens, secret.Redact(f.Subject), p.occurrences[id]))
	p.occurrences[id]++
	return hex.EncodeToString(sum[:16])
}
