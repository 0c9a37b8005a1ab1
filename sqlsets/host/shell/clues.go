package shell

import (
	"sync"

	"hadvise/sqlsets/clue"
	"hadvise/sqlsets/host"
)

// The groups of clues.
const (
	namesClient = 1 << iota
	namesHive
	hasVerb
	hasHiveClause
	mayHaveLibrary
)

var clues = sync.OnceValue(func() *clue.Set {
	return clue.NewSet(
		[]string{"beeline", ".hql"},
		[]string{"hive"},
		[]string{"insert ", "select ", "create table", "create external", "alter table", "load data", ".sql"},
		[]string{"overwrite table", "overwrite local", "overwrite dir", "partition(", "partition (", "partitioned by", "stored as", "row format", "lateral view", "inpath"},
		[]string{"source ", "\n. ", " . ", "\t. ", ". ./", ". /", ". $", ".sh "},
	)
})

// mayRunHive is the quick test that spares nearly every script without Hive from being parsed.
func mayRunHive(text string) bool {
	found := clues().Find(text)
	if found&namesClient != 0 || found&hasVerb != 0 && found&(hasHiveClause|mayHaveLibrary) != 0 {
		return true
	}
	return found&namesHive != 0 && host.MentionsHive(text)
}
