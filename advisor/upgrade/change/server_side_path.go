package change

import (
	"slices"
	"strings"

	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/sqlsets/ast"
	"hadvise/sqlsets/source"
)

// ServerSidePath follows Cloudera's page "Replace Hive CLI with Beeline".
var ServerSidePath = analysis.Rule{
	ID: "server-side-path", OnMove: true, Category: analysis.Fails, Harm: analysis.Possible,
	Summary: "A local path or command that Beeline takes to HiveServer2's machine",
	Check: onBothSides(func(s sides) {
		if !s.gains(hasOnlyBeeline) {
			return
		}
		switch node := s.Node.(type) {
		case *ast.Load:
			if node.Local {
				s.reportUnderBeeline(node.Path.Span(), "LOAD DATA LOCAL", "Hive looks for this file on HiveServer2's machine. Put it in HDFS first, and drop LOCAL.")
			}
		case *ast.Insert:
			for _, branch := range node.Branches {
				if target := branch.Target; target != nil && target.Local {
					s.reportUnderBeeline(target.Directory.Span(), "a LOCAL DIRECTORY", "Hive writes this folder on HiveServer2's machine. Write to HDFS, and fetch the files from there.")
				}
			}
		case *ast.Resource:
			if node.Verb == "add" && slices.ContainsFunc(node.Paths, isLocalPath) {
				s.reportUnderBeeline(s.Span, "ADD JAR or ADD FILE", "Hive looks for this file on HiveServer2's machine. Put it in HDFS, and give its hdfs:// path.")
			}
		case *ast.Command:
			if node.Name == "!" && !isBeelineCommand(node.Args) {
				s.reportUnderBeeline(s.Span, "a shell command", "a ! starts one of Beeline's own commands. Write !sh and the command, without a semicolon.")
			}
		}
	}),
	CheckScript: checkEnvironment,
}

// checkEnvironment reports the first use of each variable, since one change of the caller serves them all.
func checkEnvironment(p *analysis.ScriptPass) {
	seen := map[string]bool{}
	for _, statement := range p.Statements {
		for _, use := range statement.Variables {
			if !strings.HasPrefix(use.Name, "env:") || seen[use.Name] || statement.Via != nil {
				continue
			}
			seen[use.Name] = true
			if s := sidesOf(p.At(statement)); s.gains(hasOnlyBeeline) {
				s.Report(analysis.Finding{
					Span: use.Span, Subject: use.Name, Cause: "an environment variable under Beeline", Assumes: analysis.Cluster,
					Message: "On " + s.newName() + " the hive command is Beeline, so HiveServer2 fills in every ${" + use.Name +
						"} of this script from its own environment. Pass the value with --hivevar.",
				})
			}
		}
	}
}

func hasOnlyBeeline(s session.Session) bool { return !s.Profile().Allows(session.OldClient, true) }

func (s sides) reportUnderBeeline(at source.Span, what, effect string) {
	s.Report(analysis.Finding{
		Span: at, Subject: what, Cause: what + " under Beeline", Assumes: analysis.Cluster,
		Message: "On " + s.newName() + " the hive command is Beeline, so " + effect,
	})
}

// isLocalPath is false for a path that starts with a variable, which may hold a scheme.
func isLocalPath(path string) bool {
	path = strings.Trim(path, `'"`)
	scheme, _, hasScheme := strings.Cut(path, ":/")
	return hasScheme && scheme == "file" || !hasScheme && path != "" && !ast.MayHoldHole(path[:1])
}

func isBeelineCommand(line string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
	return slices.Contains([]string{"sh", "connect", "set", "quit", "q", "exit", "close", "record", "outputformat", "tables", "sql"}, name)
}
