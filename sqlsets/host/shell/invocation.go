package shell

import (
	"slices"
	"strings"

	"hadvise/sqlsets/host"
)

// invocation is a command line of hive or beeline.
type invocation struct {
	host.Call
	// inline are the texts of -e, and files the names after -f.
	inline, files, inits []host.Text
	// foreign marks a connection to another engine, or a service that runs no SQL.
	foreign bool
}

// cutOption returns an option's name without its dashes, and the value that is written in the same word.
func cutOption(word host.Text) (name string, value host.Text, hasValue bool) {
	written := word.Masked()
	if !strings.HasPrefix(written, "-") {
		return "", word, false
	}
	long, _, assigns := strings.Cut(written, "=")
	name = strings.TrimLeft(long, "-")
	isLong := strings.HasPrefix(written, "--") || slices.Contains([]string{"hiveconf", "hivevar", "database", "define"}, name)
	if !isLong && len(written) > 2 {
		return written[1:2], word.Slice(2, word.Len()), true
	}
	return name, word.Slice(min(len(long)+1, word.Len()), word.Len()), assigns
}

var optionsWithValues = []string{"e", "f", "i", "d", "u", "p", "n", "w", "h", "execute", "file", "define", "hivevar", "hiveconf", "database", "service", "password"}

// isClientOption reports a word such as -e, which is never the value of the option before it. Beeline's -p may stand alone.
func isClientOption(word host.Text) bool {
	written := word.Masked()
	return strings.HasPrefix(written, "-") && slices.Contains(optionsWithValues, strings.TrimLeft(written, "-"))
}

func (c *invocation) takeOption(option string, value host.Text) {
	switch option {
	case "f", "file":
		c.files = append(c.files, value)
	case "i":
		c.inits = append(c.inits, value)
	case "d", "define", "hivevar":
		c.Hivevar = withAssignment(c.Hivevar, value)
	case "hiveconf":
		c.Hiveconf = withAssignment(c.Hiveconf, value)
	case "database":
		c.Database = value
	case "u", "":
		c.readURL(value)
	case "service":
		c.foreign = c.foreign || value.String() != "cli" && value.String() != "beeline"
	}
}

func withAssignment(list []host.Assignment, text host.Text) []host.Assignment {
	name, _, ok := strings.Cut(text.Masked(), "=")
	if !ok || !text.Slice(0, len(name)).Known() {
		return list
	}
	return append(list, host.Assignment{Name: strings.TrimSpace(name), Value: text.Slice(len(name)+1, text.Len())})
}

// readURL reads jdbc:hive2://host:port/database;options?settings#variables.
func (c *invocation) readURL(url host.Text) {
	url = url.Trim(`'"`, `'"`)
	written := url.Masked()
	if !strings.HasPrefix(written, "jdbc:") {
		return
	}
	// Impala and Kyuubi speak Hive's protocol, on ports of their own.
	c.foreign = c.foreign || !strings.HasPrefix(written, "jdbc:hive") || strings.Contains(written, ":21050") || strings.Contains(written, ":10009")
	for _, part := range [...]struct {
		mark string
		into *[]host.Assignment
	}{{"#", &c.Hivevar}, {"?", &c.Hiveconf}} {
		before, list, _ := strings.Cut(written, part.mark)
		at := len(before) + 1
		for item := range strings.SplitSeq(list, ";") {
			if item != "" {
				*part.into = withAssignment(*part.into, url.Slice(at, at+len(item)))
			}
			at += len(item) + 1
		}
		written = before
	}
	written, _, _ = strings.Cut(written, ";")
	if strings.Count(written, "/") == 3 {
		c.Database = url.Slice(strings.LastIndexByte(written, '/')+1, len(written))
	}
}
