package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hadvise/advisor/policy"
	"hadvise/advisor/session"
	"hadvise/cmd/internal/config"
	"hadvise/cmd/internal/workspace"
)

// addProjectFlags adds the flags that say what scripts run under.
func addProjectFlags(cmd *cobra.Command, f *workspace.Flags) {
	var profiles []string
	for _, profile := range session.Profiles() {
		profiles = append(profiles, profile.String())
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Profile, "profile", "", "the `NAME` of your Hive release or vendor's build: "+strings.Join(profiles, ", ")+" (default any)")
	flags.StringVar(&f.Engine, "engine", "", "the engine's `NAME`: mr or tez")
	flags.StringArrayVar(&f.Hiveconf, "hiveconf", nil, "a start-up setting, `NAME=VALUE`")
	flags.StringArrayVar(&f.Hivevar, "hivevar", nil, "a variable, `NAME=VALUE`")
	flags.StringArrayVarP(&f.Init, "init", "i", nil, "a script `FILE` that runs first")
	flags.StringArrayVar(&f.Site, "site", nil, "a hive-site.xml, another site `FILE` or the saved output of set -v")
	flags.StringVar(&f.Catalog, "catalog", "", "the `FILE` that holds what is known about the tables")
	flags.StringArrayVar(&f.Sizes, "size", nil, "a table's size: `TABLE=SIZE`[,files=N][,partitions=N][,rows=N]")
	flags.StringArrayVar(&f.Stats, "stats", nil, "a column's statistics: `T.COLUMN`,distinct=N,nulls=N,avg_length=N,top_share=N, or some of them")
	completeWith(cmd, "profile", profiles)
	completeWith(cmd, "engine", config.Engines)
}

// choice is a flag that takes one of a few words, in any letter case.
type choice struct {
	value   string
	choices []string
}

func addChoice(cmd *cobra.Command, name, initial, usage string, choices ...string) *choice {
	c := &choice{value: initial, choices: choices}
	cmd.Flags().Var(c, name, usage+": "+strings.Join(choices, ", "))
	completeWith(cmd, name, choices)
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.choices, value) {
		return fmt.Errorf("use one of: %s", strings.Join(c.choices, ", "))
	}
	c.value = value
	return nil
}

// never is above every severity, so no finding reaches it.
const never = policy.Error + 1

func addMinSeverity(cmd *cobra.Command, usage string) *choice {
	return addChoice(cmd, "min-severity", "warning", usage, "info", "warning", "error")
}

func addFailOn(cmd *cobra.Command, usage string) *choice {
	return addChoice(cmd, "fail-on", "error", usage, "error", "warning", "never")
}

func addColor(cmd *cobra.Command) *choice {
	return addChoice(cmd, "color", "auto", "when to use colour", "auto", "always", "never")
}

// severity returns the value of --min-severity or --fail-on.
func (c *choice) severity() policy.Severity {
	severity, err := policy.ParseSeverity(c.value)
	if err != nil {
		return never
	}
	return severity
}

func completeWith(cmd *cobra.Command, flag string, words []string) {
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
