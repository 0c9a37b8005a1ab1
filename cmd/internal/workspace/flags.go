package workspace

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/session"
	"hadvise/cmd/internal/config"
)

// Flags are the command line's settings, which beat those of a config file.
type Flags struct {
	Profile, Engine   string
	Hiveconf, Hivevar []string
	Init, Site        []string
	Catalog           string
	Sizes, Stats      []string
	// Detail is how much each result holds. It is at least Usual for a single script, whose report shows
	// more, or with a baseline, which needs the fingerprints.
	Detail advisor.Detail
	// CatalogMayBeMissing is for the commands that create the catalog.
	CatalogMayBeMissing bool
	Baseline            BaselineFlag
	// Move, if not nil, is an upgrade that leaves Profile.
	Move *analysis.Move
}

// BaselineFlag says which baseline the scripts have.
type BaselineFlag struct {
	// Wanted is false for a command that has no use for one.
	Wanted bool
	// Path is nil when each script's config decides, and empty for no baseline.
	Path *string
	// MayBeMissing is for the command that creates the file.
	MayBeMissing bool
}

type parsedFlags struct {
	Flags
	hiveconf, hivevar []analysis.Assignment
	facts             []catalog.Fact
	columnFacts       []catalog.ColumnFact
}

func (f Flags) parse() (parsed parsedFlags, err error) {
	f.Engine = strings.ToLower(f.Engine)
	parsed.Flags = f
	if f.Profile != "" {
		if _, err := session.LookupProfile(f.Profile); err != nil {
			return parsed, fmt.Errorf("--profile: %w", err)
		}
	}
	if f.Engine != "" && !slices.Contains(config.Engines, f.Engine) {
		return parsed, fmt.Errorf("--engine: unknown engine %q; use one of: %s", f.Engine, strings.Join(config.Engines, ", "))
	}
	if parsed.hiveconf, err = parseAssignments("--hiveconf", f.Hiveconf); err != nil {
		return parsed, err
	}
	if parsed.hivevar, err = parseAssignments("--hivevar", f.Hivevar); err != nil {
		return parsed, err
	}
	for _, text := range f.Sizes {
		fact, err := catalog.ParseFact(text)
		if err != nil {
			return parsed, fmt.Errorf("--size: %w", err)
		}
		parsed.facts = append(parsed.facts, fact)
	}
	for _, text := range f.Stats {
		fact, err := catalog.ParseColumnFact(text)
		if err != nil {
			return parsed, fmt.Errorf("--stats: %w", err)
		}
		parsed.columnFacts = append(parsed.columnFacts, fact)
	}
	return parsed, nil
}

func parseAssignments(flag string, texts []string) ([]analysis.Assignment, error) {
	var assignments []analysis.Assignment
	for i, text := range texts {
		key, value, ok := strings.Cut(text, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			// The text is not quoted, since it may be a secret that lost its key.
			return nil, fmt.Errorf("%s number %d is not of the form NAME=VALUE", flag, i+1)
		}
		assignments = append(assignments, analysis.Assignment{Key: key, Value: value})
	}
	return assignments, nil
}
