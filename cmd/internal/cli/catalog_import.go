package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"hadvise/advisor/catalog"
	"hadvise/advisor/catalog/importer"
	"hadvise/cmd/internal/workspace"
)

type importFlags struct {
	project       workspace.Flags
	table, script string
	whole         bool
}

func newImportCommand() *cobra.Command {
	var f importFlags
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Merge exports from HDFS, S3 and Hive, or a run's log, into the catalog",
		Long: `Each FILE, or - for standard input, holds the output of one of:

  hdfs fsck PATH -files -blocks -locations -racks
  hdfs dfs -ls -R, -du or -count
  aws s3 ls --recursive
  DESCRIBE FORMATTED or SHOW CREATE TABLE, from the Hive CLI or Beeline
  DESCRIBE FORMATTED TABLE COLUMN, for the statistics of a column

With --script, each FILE is the log of a run of that script. The sizes that it shows are kept,
and later plans of the same statements use them.

Without --catalog, or a catalog in .hadvise.yaml, the result is printed.`,
		Example: `  hdfs dfs -ls -R /user/hive/warehouse/web.db | hadvise catalog import - --catalog catalog.yaml
  hadvise catalog import fsck.txt --table web.logs
  hadvise catalog import run.log --script daily.hql --catalog catalog.yaml`,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.table, "table", "", "the table's `NAME`, when the export does not give it")
	f.project.CatalogMayBeMissing = true
	addProjectFlags(cmd, &f.project)
	cmd.Flags().Lookup("catalog").Usage = "the catalog `FILE` to create or update"
	cmd.Flags().StringVar(&f.script, "script", "", "read the files as logs of this script `FILE`; give the profile and settings that it ran with")
	cmd.Flags().BoolVar(&f.whole, "whole", false, "treat each listing as the whole table, even if it holds less than the catalog knows")
	return cmd
}

func (f *importFlags) run(cmd *cobra.Command, paths []string) error {
	if len(paths) == 0 {
		return errors.New("name an export, or - for standard input; see `hadvise catalog import --help`")
	}
	if f.script != "" {
		return f.learn(cmd, paths)
	}
	options := importer.Options{Table: catalog.ParseName(f.table), Whole: f.whole}
	if f.table != "" && options.Table.Table == "" {
		return fmt.Errorf("--table: %q is not a table's name; write logs or web.logs", f.table)
	}
	file, old, err := openCatalog(f.project)
	if err != nil {
		return err
	}
	im := importer.New(old, time.Now())
	// A listing that names no table gets a second turn, since a later description may give its location.
	queue := slices.Clone(paths)
	for i := 0; i < len(queue); i++ {
		err := importFile(cmd, im, queue[i], options)
		if errors.Is(err, importer.ErrUnnamed) && i < len(paths)-1 && isRegular(queue[i]) {
			queue = append(queue, queue[i])
		} else if err != nil {
			return err
		}
	}
	for _, note := range im.Notes {
		tell(cmd, note)
	}
	return file.update(cmd, im)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func importFile(cmd *cobra.Command, im *importer.Importer, path string, options importer.Options) error {
	if path == workspace.Stdin {
		return im.Add("standard input", cmd.InOrStdin(), options)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return im.Add(path, file, options)
}
