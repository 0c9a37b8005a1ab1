package importer

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on an export, far above what the commands print.
const (
	MaxLine   = 4 << 20 // bytes in one line
	maxHead   = 16 << 20
	maxBanner = 50_000 // lines before the export shows its kind; a wide table's columns come first
)

// lines reads an export line by line, without line ends or a byte-order mark.
type lines struct {
	path         string
	scanner      *bufio.Scanner
	replay       []string
	text         string
	number       int
	unterminated bool // the last line read from the input had no line end
	fed          bool // a line feed has been read
	err          error
}

func newLines(path string, r io.Reader) *lines {
	l := &lines{path: path, scanner: bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, 64<<10), MaxLine)
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		if advance > 0 {
			l.unterminated = data[advance-1] != '\n' && data[advance-1] != '\r'
			l.fed = l.fed || data[advance-1] == '\n'
		}
		return advance, line, err
	})
	return l
}

func (l *lines) next() bool {
	switch {
	case len(l.replay) > 0:
		l.text, l.replay = l.replay[0], l.replay[1:]
	case l.err == nil && l.scanner.Scan():
		l.text = strings.ToValidUTF8(strings.TrimRight(l.scanner.Text(), "\r"), "?")
	case errors.Is(l.scanner.Err(), bufio.ErrTooLong):
		l.err = l.errorAt(l.number+1, "the line is longer than %d MiB, so this is no export", MaxLine>>20)
		return false
	default:
		if err := l.scanner.Err(); err != nil {
			l.err = l.errorAt(l.number+1, "%w", err)
		}
		return false
	}
	l.number++
	return true
}

// cutShort reports whether the current line is the last and has no line end.
func (l *lines) cutShort() bool { return l.unterminated && len(l.replay) == 0 }

// Errors never quote the input, which may hold secrets.
func (l *lines) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: "+format, append([]any{l.path, max(line, 1)}, args...)...)
}

func (l *lines) errorf(format string, args ...any) error { return l.errorAt(l.number, format, args...) }

// foreign is the error for a line that does not belong in the output of command.
func (l *lines) foreign(command string) error {
	if l.cutShort() {
		return l.errorf("the export is truncated: it ends in the middle of this line")
	}
	return l.errorf("this line is not output of %s, or it is truncated; export again, one command to a file", command)
}

// recognise reads past any banner until a line shows the export's kind, and then rewinds.
func recognise(in *lines) (read func(*export) error, err error) {
	var head []string
	for size := 0; read == nil && len(head) < maxBanner && size < maxHead && in.next(); size += len(in.text) {
		head = append(head, in.text)
		switch line := strings.TrimSpace(in.text); {
		case strings.ContainsRune(line, 0):
			return nil, in.errorf("this is a binary file; unpack it if it is compressed")
		case !in.fed && strings.ContainsRune(line, '\r'):
			return nil, in.errorf("its lines end in a carriage return alone; convert them to LF or CRLF")
		case hasPrefixFold(line, "<configuration"):
			return nil, in.errorf("this is a site file, which holds settings, not tables; pass it to hadvise with --site")
		default:
			read = readerFor(in.text)
		}
	}
	if in.err != nil {
		return nil, in.err
	}
	if read == nil {
		first := slices.IndexFunc(head, func(line string) bool { return !isNoise(line) })
		if first < 0 {
			return nil, in.errorf("the export is empty; did its command fail?")
		}
		return nil, in.errorAt(first+1, "this is not an export, or it is truncated; hadvise reads the output of hdfs fsck, "+
			"hdfs dfs -ls -R, -du and -count, aws s3 ls --recursive, DESCRIBE FORMATTED and SHOW CREATE TABLE")
	}
	in.replay, in.number = head, 0
	return read, nil
}

func readerFor(line string) func(*export) error {
	switch {
	case isNoise(line):
		return nil
	case startsFsck(line):
		return readFsck
	case startsDescription(line):
		return readDescriptions
	case startsDDL(unboxed(line)):
		return readDDL
	}
	if _, ok := parseLs(line); ok {
		return readLs
	}
	if _, ok := parseS3(line); ok {
		return readS3
	}
	if _, ok := parseUsage(line); ok {
		return readUsage
	}
	return nil
}

// isNoise reports a blank line, or one that a shell, a JVM, a logger or a client adds to the output.
func isNoise(line string) bool {
	words := strings.Fields(line[:min(len(line), 120)])
	if len(words) == 0 {
		return strings.TrimSpace(line) == ""
	}
	for i, word := range words[:min(len(words), 4)] {
		level := strings.ToUpper(strings.Trim(word, ":[]"))
		isLevel := level == "WARN" || level == "WARNING" || level == "INFO" || level == "DEBUG" || level == "ERROR" || level == "SLF4J"
		if isLevel && (i == 0 && (word != level && word[len(word)-1] == ':' || len(words) > 1 && words[1] == ":") || i > 0 && isDigit(line[0])) {
			return true
		}
	}
	if len(words) == 1 && strings.EqualFold(words[0], "OK") || len(words) > 2 && isDigit(line[0]) && strings.EqualFold(words[2], "selected") {
		return true
	}
	if strings.HasSuffix(words[0], "$") || len(words) > 1 && (strings.HasSuffix(words[1], "]$") || strings.HasSuffix(words[1], "]#")) {
		return true
	}
	return len(words) > 1 && strings.HasPrefix(words[1], "jdbc:") || slices.ContainsFunc([]string{
		"hive>", "hive (", "beeline>", "Time taken:", "Connecting to ", "Connected to:", "Closing: ", "Driver: ", "Beeline version",
		"Transaction isolation", "No rows ", "log4j:", "Picked up ", "Logging initialized", "Hive Session ID", "DEPRECATED: ",
		"Instead use the ", ". . . .",
	}, func(prefix string) bool { return hasPrefixFold(line, prefix) })
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// indexFold is strings.Index for an ASCII part, in any letter case.
func indexFold(text, part string) int {
	for i := 0; i+len(part) <= len(text); i++ {
		if text[i]|0x20 == part[0]|0x20 && hasPrefixFold(text[i:], part) {
			return i
		}
	}
	return -1
}

func cutFold(text, separator string) (before, after string, found bool) {
	if i := indexFold(text, separator); i >= 0 {
		return text[:i], text[i+len(separator):], true
	}
	return text, "", false
}

// word cuts the first word off a line.
func word(line string) (first, rest string) {
	line = strings.TrimLeft(line, " \t")
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		return line[:i], strings.TrimLeft(line[i:], " \t")
	}
	return line, ""
}
