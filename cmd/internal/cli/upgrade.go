package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"hadvise/advisor"
	"hadvise/advisor/analysis"
	"hadvise/advisor/session"
	"hadvise/advisor/upgrade"
	"hadvise/cmd/internal/config"
	"hadvise/cmd/internal/workspace"
)

// moveFlags describe an upgrade.
type moveFlags struct {
	from, to, zone string
	engine         *choice
}

func (m *moveFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&m.from, "from", "", "the `PROFILE` that runs the scripts today")
	flags.StringVar(&m.to, "to", "", "the `PROFILE` that is to run them")
	flags.StringVar(&m.zone, "time-zone", "", "the `ZONE` of both clusters' nodes, such as UTC or Asia/Shanghai")
	m.engine = addChoice(cmd, "to-engine", "", "the new cluster's engine (Tez if either profile has it)", config.Engines...)
	var profiles []string
	for _, profile := range session.Any.Candidates() {
		profiles = append(profiles, profile.String())
	}
	completeWith(cmd, "from", profiles)
	completeWith(cmd, "to", profiles)
}

// apply makes the move a part of what scripts are analysed under, and returns the profile that it leaves.
func (m *moveFlags) apply(project *workspace.Flags) (session.Profile, error) {
	if project.Profile != "" {
		return session.Any, errors.New("upgrade does not take --profile; give today's profile with --from")
	}
	from, fromErr := namedProfile("--from", m.from)
	to, toErr := namedProfile("--to", m.to)
	engine := session.Engine(m.engine.value)
	switch {
	case fromErr != nil:
		return from, fromErr
	case toErr != nil:
		return from, toErr
	case from == to && engine == "":
		return from, fmt.Errorf("--from and --to are both %s; name two profiles, or another engine with --to-engine", to)
	case engine == session.MR && !to.Allows(session.MapReduceEngine, true):
		return from, fmt.Errorf("--to-engine: %s has no MapReduce", to.Title())
	}
	project.Profile, project.Move = from.String(), &analysis.Move{To: to, Engine: engine, Zone: m.zone}
	return from, nil
}

func namedProfile(flag, name string) (session.Profile, error) {
	profile, err := session.LookupProfile(name)
	switch {
	case name == "" || err == nil && profile.IsAny():
		return profile, fmt.Errorf("%s needs the profile of one release, as in `hadvise upgrade etl/ --from cdh-5 --to cdp-7`", flag)
	case err != nil:
		return profile, fmt.Errorf("%s: %w", flag, err)
	}
	return profile, nil
}

type upgradeFlags struct {
	reportFlags
	move    moveFlags
	project workspace.Flags
	fix     fixFlags
}

func newUpgradeCommand() *cobra.Command {
	var f upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade PATH... --from PROFILE --to PROFILE",
		Short: "Report what a move to another Hive changes",
		Long: `Report what stops working, gives other rows, means something else or runs differently
on the new cluster. --fix makes only edits that suit both clusters, so they can be merged
before the move. --engine and --site describe today's cluster.`,
		Example: `  hadvise upgrade etl/ --from cdh-5 --to cdp-7
  hadvise upgrade etl/ --from emr-5 --to emr-7 --time-zone UTC --fix`,
		RunE: f.run,
	}
	f.move.addTo(cmd)
	addProjectFlags(cmd, &f.project)
	cmd.Flags().Lookup("profile").Hidden = true
	f.addReportFlags(cmd)
	cmd.Flags().Lookup("summary").Usage = "print only the summary: how many scripts are ready, and what holds up the others"
	addBaselineFlag(cmd, &f.project)
	f.fix.addTo(cmd)
	return cmd
}

func (f *upgradeFlags) run(cmd *cobra.Command, paths []string) error {
	from, err := f.move.apply(&f.project)
	if err = cmp.Or(err, f.check()); err != nil {
		return err
	}
	if len(paths) == 0 {
		return errors.New("name a script, a folder or - for standard input; see `hadvise upgrade --help`")
	}
	if f.format.value == "mermaid" || f.format.value == "html" {
		f.project.Detail = advisor.WholePlans
	}
	analysed, err := analyze(cmd, f.project, paths)
	if err != nil {
		return err
	}
	r, problems, out := newReport(analysed, f.minSeverity), analysed.Problems, cmd.OutOrStdout()
	r.Quiet, r.OnlyOverview = f.quiet && !f.summary, f.summary
	wanted := fixable(r)
	if f.fix.wanted() {
		var failures []error
		out, failures = f.fix.run(cmd, r, wanted)
		problems = append(problems, failures...)
	}
	r.Upgrade = upgrade.Assess(from, *f.project.Move, r.Files, r.Rules, wanted)
	return f.publish(cmd, out, r, problems)
}
