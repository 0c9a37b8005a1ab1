package sqlsets

import (
	"fmt"
	"slices"
	"strings"

	"hadvise/sqlsets/source"
	"hadvise/sqlsets/token"
)

// Sniff returns the reason not to read file at all, or nil. The error is Definite when the file
// is meant for Hive but cannot be used (UTF-16, too large), and not when it is something else.
func Sniff(file *source.File) *Error {
	const headSize = 8000 // as much as git reads to tell a binary file
	head := file.Text[:min(len(file.Text), headSize)]
	firstLine, _, _ := strings.Cut(strings.TrimLeft(strings.TrimPrefix(head, source.BOM), " \t\r\n"), "\n")
	switch {
	case len(file.Text) > MaxFileSize:
		return &Error{Definite: true, Message: fmt.Sprintf("the file is larger than %d MiB, which is past hadvise's limit", MaxFileSize>>20)}
	case isUTF16(head):
		return &Error{Definite: true, Message: "the file is encoded as UTF-16, which Hive cannot run; save it as UTF-8"}
	case strings.IndexByte(head, 0) >= 0 && controlShare(head) > 0.01:
		return &Error{Message: "the file is binary, not HiveQL"}
	case strings.HasPrefix(firstLine, "#!") && !strings.Contains(firstLine, "hive") && !strings.Contains(firstLine, "beeline"):
		return &Error{Message: notHive(shellScript)}
	}
	return sniffLanguage(file)
}

// isUTF16 goes by the byte-order mark, or by the zero that pairs with each ASCII character.
func isUTF16(head string) bool {
	if strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff") {
		return true
	}
	var zeros [2]int
	for i := range len(head) {
		if head[i] == 0 {
			zeros[i%2]++
		}
	}
	return max(zeros[0], zeros[1]) > len(head)/3 && min(zeros[0], zeros[1]) == 0
}

func controlShare(head string) float64 {
	controls := 0
	for i := range len(head) {
		if head[i] < '\t' || '\r' < head[i] && head[i] < ' ' {
			controls++
		}
	}
	return float64(controls) / float64(len(head))
}

const shellScript = "a shell script"

func notHive(language string) string { return "the file looks like " + language + ", not HiveQL" }

// marker is a sign of another language.
type marker struct {
	// clue is a piece of its text, which is cheap to look for; tokens are what confirms it.
	clue, tokens, language string
	// weak is set for what people also write in HiveQL by mistake.
	weak bool
}

var markers = [...]marker{
	{"<<", "hive < <", shellScript, false},
	{"<<", "< < eof", shellScript, false},
	{"hive -", "hive - e", shellScript, false},
	{"hive -", "hive - f", shellScript, false},
	{"hive -", "hive - s", shellScript, false},
	{"beeline ", "beeline -", shellScript, false},
	{"hadoop fs", "hadoop fs -", shellScript, false},
	{"hdfs dfs", "hdfs dfs -", shellScript, false},
	{"spark-s", "spark - submit", shellScript, false},
	{"spark-s", "spark - sql", shellScript, false},
	{"auto_increment", "auto_increment", "MySQL", false},
	{"duplicate key", "on duplicate key", "MySQL", false},
	{"character set", "character set", "MySQL", false},
	{"sysdate", "sysdate", "Oracle SQL", true},
	{"plpgsql", "plpgsql", "PostgreSQL", false},
	{"serial primary", "serial primary key", "PostgreSQL", false},
	{"owner to", "owner to", "PostgreSQL", false},
	{"on conflict", "on conflict", "PostgreSQL", false},
	{"::", ": :", "PostgreSQL, Redshift or Snowflake SQL", true},
	{"varchar2", "varchar2", "Oracle SQL", false},
	{"nvarchar", "nvarchar (", "Transact-SQL", false},
	{"[dbo]", "[ dbo ]", "Transact-SQL", false},
	{"declare @", "declare @", "Transact-SQL", false},
	{"procedure", "create procedure", "a stored procedure", false},
	{"procedure", "replace procedure", "a stored procedure", false},
	{"using delta", "using delta", "Spark SQL", false},
	{"using parquet", "using parquet", "Spark SQL", false},
	{"using iceberg", "using iceberg", "Spark SQL", false},
	{"temporary view", "temporary view", "Spark SQL", true},
	{"as kudu", "stored as kudu", "Impala SQL", false},
	{"invalidate", "invalidate metadata", "Impala SQL", true},
	{"compute stats", "compute stats", "Impala SQL", true},
	{"unnest", "join unnest (", "Trino or BigQuery SQL", true},
}

// sniffLanguage goes by markers in statements that Hive rejects, outside strings and comments.
// A weak marker must be in ten of them, or in three that make a third of all the statements.
func sniffLanguage(file *source.File) *Error {
	lower := token.Lower(file.Text)
	suspects := slices.DeleteFunc(slices.Clone(markers[:]), func(m marker) bool { return !strings.Contains(lower, m.clue) })
	if len(suspects) == 0 {
		return nil
	}
	var statements, failures int
	var strong, weak []*Error
	reader := NewReader(file)
	for s, ok := reader.Next(nil); ok; s, ok = reader.Next(nil) {
		if statements++; s.Err == nil {
			continue
		}
		failures++
		switch m, found := firstMarker(s, suspects); {
		case found && m.weak:
			weak = append(weak, &Error{Span: s.Err.Span, Message: notHive(m.language)})
		case found:
			strong = append(strong, &Error{Span: s.Err.Span, Message: notHive(m.language)})
		}
	}
	switch {
	case len(strong) > 0 && (strong[0].Message == notHive(shellScript) && 20*failures >= statements || 5*failures >= statements):
		return strong[0]
	case len(weak) >= 3 && 3*len(weak) >= statements, len(weak) >= 10:
		return weak[0]
	}
	return nil
}

// firstMarker returns a marker that a statement has, a strong one if it can.
func firstMarker(s *Statement, suspects []marker) (found marker, ok bool) {
	var words strings.Builder
	for t := range s.tokens() {
		if t.Kind == token.String || t.Kind == token.Quoted {
			t.Text = "''"
		}
		words.WriteString(" " + token.Lower(t.Text))
	}
	words.WriteByte(' ')
	for _, m := range suspects {
		if (!ok || found.weak) && strings.Contains(words.String(), " "+m.tokens+" ") {
			found, ok = m, true
		}
	}
	return found, ok
}
