package cli_test

import "testing"

func TestTuneReachesACountBetweenWholeBlocksFromASizeAlone(t *testing.T) {
	inFolder(t, "a.hql", grouping)
	invoke(t, "tune", "a.hql", "--size", "logs=10G", "--mappers", "100").is(0, "For 100 mappers", "assumes few, large files")
	invoke(t, "tune", "a.hql", "--size", "logs=10G", "--mappers", "7").is(0, "For 7 mappers", "!assumes")
}
