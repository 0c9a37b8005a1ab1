package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"hadvise/advisor/delta"
	"hadvise/cmd/internal/project"
	"hadvise/cmd/internal/since"
)

// analyzeSince compares the scripts on disk with those at a git revision.
func analyzeSince(cmd *cobra.Command, ref string, flags project.Flags, paths []string) (project.Analysis, *delta.Delta, error) {
	comparison, done, err := since.WorkingTree(cmd.Context(), ref, paths[0])
	if err != nil {
		return project.Analysis{}, nil, fmt.Errorf("--since: %w", err)
	}
	defer done()
	return comparison.Run(paths, analyzer(cmd, flags))
}

func analyzer(cmd *cobra.Command, flags project.Flags) since.Analyzer {
	return func(tree project.Tree, paths []string) (project.Analysis, error) {
		return analyze(cmd, tree, flags, paths)
	}
}
