package review

import (
	"context"
	"fmt"
	"io"
	"io/fs"

	"github.com/aymanbagabas/go-udiff"

	"hadvise/advisor/report"
	"hadvise/cmd/internal/review/forge"
	"hadvise/cmd/internal/since"
)

// dryRun reads from the service, if there is one to read from, and prints what it is asked to write.
type dryRun struct {
	forge.Forge
	out io.Writer
}

func (d dryRun) Comments(ctx context.Context) ([]forge.Comment, error) {
	if d.Forge == nil {
		return nil, nil
	}
	return d.Forge.Comments(ctx)
}

func (d dryRun) Post(_ context.Context, _ forge.Request, drafts []forge.Draft) ([]forge.Draft, error) {
	for _, draft := range drafts {
		if err := d.print(fmt.Sprintf("comment on %s:%d", draft.File.NewPath, draft.Last), draft.Body); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (d dryRun) PostSummary(_ context.Context, body string) error {
	return d.print("post the summary", body)
}

func (d dryRun) Edit(_ context.Context, comment forge.Comment, body string) error {
	return d.print(fmt.Sprint("update comment ", comment.ID), body)
}

func (d dryRun) Resolve(context.Context, forge.Comment, bool) error { return nil }

func (d dryRun) print(action, body string) error {
	_, err := fmt.Fprintf(d.out, "=== would %s\n%s\n", report.Printable(action), body)
	return err
}

// localDiff stands in for the service's diff of the files that have findings.
func localDiff(c *since.Comparison, r *report.Report) (files []forge.File) {
	wanted := map[string]bool{}
	for _, remark := range r.Remarks() {
		wanted[remark.Path] = true
	}
	for _, change := range c.Changes {
		if wanted[change.New] {
			// An added file has no earlier text to read.
			before, _ := c.Before(change.Old)
			now, _ := fs.ReadFile(c.Now.FS, change.New)
			patch := forge.ParsePatch(udiff.Unified("before", "now", string(before), string(now)))
			files = append(files, forge.File{OldPath: change.Old, NewPath: change.New, Patch: patch})
		}
	}
	return files
}
