package analysis

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"hadvise/advisor/plan"
	"hadvise/advisor/secret"
)

// Digest names the statement in a catalog's runs. Layout, comments and the values of variables do not change it.
// Stored catalogs hold these names, so the recipe must stay as it is.
func (s *Statement) Digest() string {
	// Even a hash would let a short password be guessed.
	sum := sha256.Sum256([]byte(secret.Redact(Masked(s.Words, s.Secrets()))))
	return "s" + hex.EncodeToString(sum[:12])
}

// TokenStarts returns where each of the statement's tokens begins.
func (s *Statement) TokenStarts() (starts []int) {
	for t := range s.Tokens() {
		starts = append(starts, t.Span.Start)
	}
	return starts
}

// TokenAt returns the number of the token in which an offset lies.
func TokenAt(starts []int, offset int) int {
	at, exact := slices.BinarySearch(starts, offset)
	if exact {
		return at
	}
	return max(at-1, 0)
}

// earlierRun returns what the catalog has of a run of this statement on the same engine, or nil.
func (s *Statement) earlierRun() plan.Run {
	if len(s.Catalog.Runs()) == 0 {
		return nil
	}
	stored, found := s.Catalog.Runs()[s.Digest()]
	if engine, _ := s.Session.Engine(); !found || stored.Engine != string(engine) {
		return nil
	}
	run, starts := plan.Run{}, s.TokenStarts()
	for _, stage := range stored.Stages {
		if stage.Token < len(starts) {
			run[plan.Place{Start: starts[stage.Token], Copy: stage.Copy}] = stage
		}
	}
	return run
}
