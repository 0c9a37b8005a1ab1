package lsp

import (
	"strings"

	"hadvise/advisor/report"
	"hadvise/advisor/secret"
	"hadvise/sqlsets/source"
)

// showLensCommand shows its arguments, which are the lines that a lens has no room for.
const showLensCommand = "hadvise.show"

// codeLenses puts each statement's plan above it or, on a file that is skipped, the reason.
func (s *server) codeLenses(params documentParams) []codeLens {
	lenses := []codeLens{}
	d, result := s.resultFor(params.TextDocument)
	if result == nil {
		return lenses
	}
	add := func(offset int, title string, lines []string) {
		for i, line := range lines {
			lines[i] = report.Printable(secret.Redact(line))
		}
		at := d.rangeOf(source.Span{Start: offset, End: offset})
		lenses = append(lenses, codeLens{at, command{report.Printable(secret.Redact(title)), showLensCommand, lines}})
	}
	if result.Skipped != "" {
		add(0, skipNote(result.Skipped), []string{skipNote(result.Skipped)})
	}
	for _, statement := range result.Statements {
		if statement.Plan != nil && statement.HasQuery() {
			add(statement.Span.Start, report.PlanLine(statement), report.PlanLines(statement))
		}
	}
	return lenses
}

func (s *server) showLens(params command) any {
	if params.Command == showLensCommand {
		s.notify("window/showMessage", messageParams{messageInfo, strings.Join(params.Arguments, "\n")})
	}
	return nil
}
