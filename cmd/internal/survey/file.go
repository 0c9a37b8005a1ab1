package survey

import (
	"path"
	"slices"
	"strings"

	"hadvise/advisor"
	"hadvise/advisor/parallel"
	"hadvise/sqlsets/dialect"
)

// proseExtensions are those of documents and saved output, which quote HiveQL that nothing runs.
var proseExtensions = []string{".md", ".markdown", ".rst", ".adoc", ".html", ".htm", ".log", ".out", ".ipynb"}

// file is what a survey knows of one file.
type file struct {
	name string
	// result is nil unless a run without a config checks or skips the file.
	result *advisor.Result
	// isHive reports that the file surely holds HiveQL.
	isHive   bool
	mentions []mention
}

// readFiles reads the head of each file once, on every core.
func (p Project) readFiles() []file {
	files := make([]file, len(p.Names))
	parallel.For(len(files), func(i int) {
		f := file{name: p.Names[i], result: p.Results[p.Names[i]]}
		// Other databases use .sql too, so only the text can speak for such a file.
		f.isHive = f.result != nil && f.extension() != ".sql"
		if head := p.Head(f.name); head != nil {
			f.isHive = f.isHive || !f.isProse() && dialect.IsPlainlyHive(head)
			f.mentions = mentionsIn(f.name, head.Text)
		}
		files[i] = f
	})
	return files
}

func (f file) extension() string { return strings.ToLower(path.Ext(f.name)) }

func (f file) isProse() bool { return slices.Contains(proseExtensions, f.extension()) }

// isOtherSQL reports a .sql file that was skipped for another engine's syntax.
func (f file) isOtherSQL() bool {
	return f.result != nil && f.extension() == ".sql" && strings.HasSuffix(f.result.Skipped, dialect.NotHiveQL)
}
