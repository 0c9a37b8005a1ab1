package advisor

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"hadvise/advisor/analysis"
	"hadvise/sqlsets/dialect"
	"hadvise/sqlsets/source"
)

// The rules whose findings the advisor makes itself, as it reads.
var (
	SyntaxError = analysis.Rule{
		ID: "syntax-error", Category: analysis.Fails, Harm: analysis.Certain,
		Summary: "A statement that no release of Hive accepts",
	}
	UnparsedStatement = analysis.Rule{
		ID: "unparsed-statement", Category: analysis.Fails, Harm: analysis.Possible,
		Summary: "A statement that hadvise cannot read, and so has not checked",
	}
	UnreadableScript = analysis.Rule{
		ID: "unreadable-script", Category: analysis.Fails, Harm: analysis.Certain,
		Summary: "A file that is binary, is in UTF-16, or is too large",
	}
	UnreadSource = analysis.Rule{
		ID: "unread-source", Category: analysis.Fails, Harm: analysis.Possible,
		Summary: "A source command whose file is missing or sources itself",
	}
	InvalidDirective = analysis.Rule{
		ID: "invalid-directive", Category: analysis.Noop, Harm: analysis.Certain,
		Summary: "A hadvise comment that cannot be understood",
	}
	UnusedIgnore = analysis.Rule{
		ID: "unused-ignore", Category: analysis.Noop, Harm: analysis.Certain,
		Summary: "An ignore comment that silences nothing",
	}
	InternalError = analysis.Rule{
		ID: "internal-error", Category: analysis.Fails, Harm: analysis.Certain,
		Summary: "A bug in hadvise, which left part of a script unchecked",
	}
)

// reportUnread reports a statement of which some or all could not be read.
func (sc *Script) reportUnread(s *step) {
	switch engine := dialect.Engine(s.File, s.Statement.Statement); {
	case s.Err != nil && !s.Err.PastLimit && s.File.Origin != nil && (sc.advisor.guessed || !s.Err.Definite && len(s.Variables) > 0):
		sc.reportHostFault(s)
	case engine != "":
		sc.report(s, &SyntaxError, analysis.Finding{
			Span: s.Err.Span, Cause: engine,
			Message: sentence(s.Err.Message) + " This looks like " + engine + ". If Hive does not run the file, list it under exclude in .hadvise.yaml.",
		})
	case s.Err == nil && s.Gap != nil:
		sc.report(s, &UnparsedStatement, analysis.Finding{
			Span: s.Gap.Span, Harm: analysis.Harmless, Cause: s.Gap.Reason,
			Message: sentence(s.Gap.Reason) + " That text was not checked.",
		})
	case s.Kind != analysis.KindUnknown:
	case s.Err == nil:
		sc.report(s, &UnparsedStatement, analysis.Finding{
			Span: s.Span, Harm: analysis.Harmless,
			Message: "A variable of unknown value stands for the whole statement, so it was not checked. Give the value with --hivevar.",
		})
	case s.Err.Foreign:
		sc.report(s, &UnparsedStatement, analysis.Finding{
			Span: s.Err.Span, Message: sentence(s.Err.Message) + " The statement was not checked.",
			Cause: s.Err.Message,
		})
	case s.Err.Definite:
		sc.report(s, &SyntaxError, analysis.Finding{Span: s.Err.Span, Message: sentence(s.Err.Message)})
	default:
		finding := analysis.Finding{Span: s.Err.Span, Message: sentence(s.Err.Message) + " The statement was not checked."}
		if d := sc.report(s, &UnparsedStatement, finding); s.Err.PastLimit {
			d.failure = Failure{Kind: PastLimit, Reason: s.Err.Message}
		}
	}
}

// refuse reports a file that is not read at all.
func (sc *Script) refuse(reason string) {
	sc.steps, sc.own, sc.Failure = nil, nil, Failure{Kind: Unreadable, Reason: reason}
	sc.report(nil, &UnreadableScript, analysis.Finding{Message: sentence(reason)})
}

// NewlySkipped returns the finding for a skipped file that was analysed before a change at span.
func (r *Result) NewlySkipped(span source.Span) *Finding {
	f := (&draft{Finding: analysis.Finding{
		Rule: UnreadableScript.ID, Category: UnreadableScript.Category, Harm: UnreadableScript.Harm, Span: span, Subject: "skipped",
		Message: "This file was analysed before the change, and is now skipped (" + r.Skipped + "). " +
			"Correct it, or list it under include or exclude in .hadvise.yaml.",
	}}).judged(&r.advisor.config)
	f.Fingerprint = (&fingerprinter{name: r.RecordedAs}).next(f.Finding, nil)
	return f
}

// sentence gives an error's text a capital letter and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
