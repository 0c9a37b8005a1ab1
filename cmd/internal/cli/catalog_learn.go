package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/spf13/cobra"

	"hadvise/advisor/catalog"
	"hadvise/advisor/diagnose"
	"hadvise/advisor/estimate"
)

// learn imports the logs of a script's runs. A later log outranks an earlier one.
func (f *importFlags) learn(cmd *cobra.Command, paths []string) error {
	if f.table != "" || f.whole {
		return errors.New("--table and --whole are for listings, and do not go with --script")
	}
	file, _, err := openCatalog(f.project)
	if err != nil {
		return err
	}
	runs, named := catalog.Runs{}, newLoggedScript(f.script, f.project, cmd.InOrStdin())
	for _, path := range paths {
		log, err := readLog(cmd, path)
		if err != nil {
			return err
		}
		script, err := named.analyzeFor(log)
		if err != nil {
			return err
		}
		if reason := cmp.Or(script.Skipped, script.Failure.Reason); reason != "" {
			return fmt.Errorf("%s: %s", f.script, reason)
		}
		learnt := diagnose.Learn(log, script, time.Now())
		maps.Copy(runs, learnt)
		tell(cmd, fmt.Sprintf("%s: learnt sizes from %d of its %s", path, len(learnt), estimate.Count(int64(len(log.Statements)), "statement")))
		if len(learnt) > 0 && len(script.Coverage.Unsized) > 0 {
			tell(cmd, "The size of "+script.Coverage.Unsized[0]+" is not known, so what depends on it will not be scaled to another day's input.")
		}
	}
	if len(runs) == 0 {
		return fmt.Errorf("nothing was learnt, because no statement in the log ran to its end, shows a size and clearly matches one in %s; `hadvise diagnose --script` shows how they match", f.script)
	}
	return file.save(cmd, func() ([]byte, error) {
		text, err := file.text()
		if err != nil {
			return nil, err
		}
		return catalog.WriteRuns(cmp.Or(file.path, "catalog"), text, runs)
	})
}
