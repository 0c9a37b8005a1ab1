package survey

import (
	"cmp"
	"strconv"
	"strings"

	"hadvise/advisor/report"
	"hadvise/advisor/session"
)

// Config returns the text of the .hadvise.yaml.
func (d Draft) Config() string {
	var apache, vendors []string
	for _, profile := range session.Any.Candidates() {
		if profile.IsVendor() {
			vendors = append(vendors, profile.String())
		} else {
			apache = append(apache, profile.String())
		}
	}
	return `# This is the config of hadvise. Paths are relative to this file.
version: 1

# The Hive that runs these scripts: any, ` + strings.Join(apache, ", ") + `,
# ` + strings.Join(vendors, ", ") + `.
# ` + report.Printable(d.Profile.Reason) + `
profile: ` + d.Profile.Profile.String() + `

# Files that are HiveQL besides *.hql, *.q, *.sql and *.hive, in the syntax of .gitignore.
# Host files (shell, Python, workflows) are read anyway, but --fix edits them only if they are listed here.
` + yamlList("include", d.Include, "*.hql.j2") + `
# Files not to check, such as the SQL of other databases.
` + yamlList("exclude", d.Exclude, "/scratch/") + `
# The cluster's own settings, which replace the profile's defaults.
# site: ` + report.Printable(strconv.Quote(cmp.Or(d.Site, "conf/hive-site.xml"))) + `

# The tables' sizes, which turn plans into counts. hadvise catalog pull writes this file.
# catalog: tables.yaml

# Findings that you accept for now. hadvise baseline writes this file.
# baseline: .hadvise-baseline.json

# Values for the scripts' variables.
# variables: {db: warehouse}

# Rules to switch off, or to give another severity. hadvise rules lists them.
# rules:
#   select-star: off
`
}

// yamlList writes a key with its patterns, or with an example in a comment. Go's quoting is also YAML's.
func yamlList(key string, patterns []string, example string) string {
	if len(patterns) == 0 {
		return "# " + key + ": [" + strconv.Quote(example) + "]\n"
	}
	text := key + ":\n"
	for _, pattern := range patterns {
		text += "  - " + strconv.Quote(pattern) + "\n"
	}
	return text
}
