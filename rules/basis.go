package rules

import (
	"hadvise/advisor/analysis"
	"hadvise/advisor/catalog"
	"hadvise/advisor/query"
	"hadvise/advisor/session"
)

// This file records what a finding assumes beyond its own statement.

// assumingSchema marks a finding that relies on a schema which the script did not create, since the real
// table may have been altered. If that schema may belong to a table of another database, the finding is harmless.
func assumingSchema(finding analysis.Finding, tables ...*catalog.Table) analysis.Finding {
	for _, table := range tables {
		if table == nil || table.Origin == catalog.FromScript && !table.Loose {
			continue
		}
		origin := "the catalog"
		if table.DefinedIn != "" {
			origin = table.DefinedIn
		} else if table.Origin == catalog.FromScript {
			origin = "this script"
		}
		if finding.Assumes |= analysis.Schema; table.Loose {
			finding.Harm = analysis.Harmless
		}
		finding.Message += " This relies on the schema of " + table.Name.String() + " in " + origin + "."
		finding.Cause = "schema of " + table.Name.String() + ": " + finding.Subject
		break
	}
	return finding
}

// causeIn returns the Cause shared by findings that disagree with a table's schema in the same way. For a
// table that the script creates it includes the file, since another script may define that name differently.
func causeIn(p *analysis.Pass, table *catalog.Table, mismatch string) string {
	if table.Origin == catalog.FromScript {
		mismatch += " in " + p.File.Path
	}
	return "schema of " + table.Name.String() + ": " + mismatch
}

// assumingDefault marks a finding that relies on a setting's default. Unless a named profile confirms
// that default, the cluster may have another value.
func assumingDefault(finding analysis.Finding, s session.Session, name string) analysis.Finding {
	if setting := s.Get(name); !setting.IsSet() {
		if finding.Cause = analysis.DefaultOf + name; s.Profile().IsAny() || setting.Origin.Unconfirmed {
			finding.Assumes |= analysis.Cluster
		}
	}
	return finding
}

// inView gives one cause to the findings about an operator of a view, which is mended there and not in each script.
func inView(finding analysis.Finding, op query.Op) analysis.Finding {
	if view := op.Info().View; view != nil {
		finding.Cause = "view " + view.Name + ": " + finding.Subject
	}
	return finding
}

// typingTable returns the table whose schema gives an expression its type, or nil.
func typingTable(e *query.Expr) (table *catalog.Table) {
	e.Source().EachColumn(func(c *query.Column) {
		if scan := c.Scan(); scan != nil && table == nil {
			table = scan.Table
		}
	})
	return table
}
