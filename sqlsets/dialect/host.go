package dialect

import (
	"regexp"
	"strings"
	"sync"

	"hadvise/sqlsets"
	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

const (
	aLog         = "a log of a Hive session, which `hadvise diagnose` explains"
	aShellScript = "a shell script"
)

// IsShell reports whether a file starts as a shell script does, whatever its name.
func IsShell(file *source.File) bool { return hostOrLog(file) == aShellScript }

type opening struct {
	kind string
	line *regexp.Regexp
}

// openings are the lines that give a host or a log away, when they come before any line of SQL.
var openings = sync.OnceValue(func() []opening {
	return []opening{
		{aLog, regexp.MustCompile(`^(hive( \(\w*\))?>|beeline>|\d+: jdbc:hive2:|Connecting to jdbc:|Logging initialized|` +
			`SLF4J:|Query ID =|Total (MapReduce )?jobs =|Launching Job \d|Starting Job =|Status: Running|Map \d+: [\d-]|FAILED: |Hive history file=|WARNING: Hive-on-MR|\[[\d :,.T+-]{19,}\] |` +
			`Time taken:|(INFO|WARN|ERROR) +:|[\d/-]{8,10}[ T][\d:,.]{8,} +(\[.*\] +)?(INFO|WARN|ERROR|DEBUG)\b)`)},
		{aShellScript, regexp.MustCompile(`(?i)(^|[\s/$({=` + "`" + `])(hive|beeline|spark\d?-sql|impala-shell)\}?(\s.*)?(\s-[efq]\b|<<|\s\\$)|` +
			`^(export\s+)?\w+=(\$[(\d]|` + "`)")},
		{"a program in another language", regexp.MustCompile(`^(package \w+(\.\w+)+;?$|import \w+(\.\S+|( as \w+)?$)|from [\w.]+ import \w|def \w+\(|<\?(xml|php))`)},
	}
})

// hostOrLog names the kind of a file that is a log, a shell script or another program. Otherwise it returns "".
func hostOrLog(file *source.File) string {
	type kind string
	return string(source.Once(file, func() kind { return kind(kindByOpening(file)) }))
}

func kindByOpening(file *source.File) string {
	const mostLines = 200
	first := lineAt(strings.TrimLeft(strings.TrimPrefix(file.Text, source.BOM), " \t\r\n"), 0)
	if strings.HasPrefix(first, "#!") && !strings.Contains(first, "hive") && !strings.Contains(first, "beeline") {
		if strings.Contains(first, "sh") {
			return aShellScript
		}
		return "a program in another language"
	}
	lines := 0
	for t := range sqlsets.Tokens(file) {
		if lines > 0 && !token.StartsLine(file.Text, t.Span.Start) {
			continue
		}
		line, _, _ := strings.Cut(lineAt(file.Text, t.Span.Start), "-- ")
		isSQL := (isVerb(t.Word) || t.Word == "dfs") && !strings.HasPrefix(line, "set -") && !strings.Contains(line, " import ")
		if lines++; isSQL || lines > mostLines {
			break
		}
		for _, o := range openings() {
			if t.Text != "!" && t.Kind != token.Hint && o.line.MatchString(strings.TrimSpace(line)) {
				return o.kind
			}
		}
	}
	return ""
}

// lineAt returns the text from an offset to the end of its line, or the start of that if it is long.
func lineAt(text string, offset int) string {
	const longest = 1000
	line := text[offset:min(len(text), offset+longest)]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		return line[:end]
	}
	return line
}
