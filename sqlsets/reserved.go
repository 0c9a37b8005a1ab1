package sqlsets

import "hadvise/sqlsets/internal/parse"

// Reserved reports whether some release of Hive needs backquotes round a name, given in lower case.
func Reserved(name string) bool { return parse.Reserved(name) }
