package cli

import (
	"github.com/spf13/cobra"

	"hadvise/cmd/internal/lsp"
	"hadvise/cmd/internal/workspace"
	"hadvise/rules"
)

// exitWithoutShutdown is the status that the protocol asks for when an editor leaves without a shutdown request.
const exitWithoutShutdown = 1

func newLSPCommand() *cobra.Command {
	var flags workspace.Flags
	var minSeverity *choice
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run a language server for an editor",
		Long: `lsp shows findings while you type, offers their fixes, puts each statement's plan above it, and explains
and completes settings, functions and columns. An editor starts it, and talks to it on standard input and output.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := workspace.Open(workspace.Tree{}, flags, rules.All())
			if err != nil {
				return err
			}
			options := lsp.Options{Version: currentVersion(), MinSeverity: minSeverity.severity()}
			if shutDown := lsp.Serve(w, cmd.InOrStdin(), cmd.OutOrStdout(), options); !shutDown {
				return exitStatus(exitWithoutShutdown)
			}
			return nil
		},
	}
	addProjectFlags(cmd, &flags)
	addBaselineFlag(cmd, &flags)
	minSeverity = addChoice(cmd, "min-severity", "info", "the lowest severity to show", "info", "warning", "error")
	cmd.Flags().Bool("stdio", true, "talk on standard input and output, which is the only way; some editors pass this flag")
	cmd.Flags().Int("clientProcessId", 0, "passed by some editors, and unused")
	_ = cmd.Flags().MarkHidden("clientProcessId") // This fails only for a flag that does not exist.
	return cmd
}
