package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"hadvise/advisor"
	"hadvise/advisor/estimate"
	"hadvise/advisor/report/markup"
	"hadvise/advisor/upgrade"
)

// upgradeList is a part of the opening that is a heading and some lines.
type upgradeList struct {
	heading string
	lines   []string
}

// statusCounts counts what was skipped or could not be opened as not checked.
func (r *Report) statusCounts() (counts [upgrade.StatusCount]int64, total int64) {
	counts[upgrade.Unchecked] = int64(len(r.Unopened) + r.Unread)
	for _, file := range r.Files {
		if file.Skipped != "" {
			counts[upgrade.Unchecked]++
		}
	}
	for status := range upgrade.StatusCount {
		counts[status] += int64(r.Upgrade.Count(status))
		total += counts[status]
	}
	return counts, total
}

// statusTotal is how many scripts stand alike.
type statusTotal struct {
	count int64
	label string
}

func (r *Report) upgradeStatuses() (heading string, totals []statusTotal) {
	counts, total := r.statusCounts()
	heading = fmt.Sprintf("From %s to %s: %s", r.Upgrade.From.Title(), r.Upgrade.To.Title(), estimate.Count(total, "script"))
	verb := func(status upgrade.Status, plural string) string {
		if counts[status] == 1 {
			return plural + "s"
		}
		return plural
	}
	for _, row := range []struct {
		status upgrade.Status
		label  string
	}{
		{upgrade.Ready, "ready"},
		{upgrade.Mended, "mended by --fix"},
		{upgrade.NeedsPerson, verb(upgrade.NeedsPerson, "need") + " a person"},
		{upgrade.Conditional, verb(upgrade.Conditional, "depend") + " on your data or time zone (--min-severity info shows where)"},
		{upgrade.Unchecked, "not checked in full"},
	} {
		if n := counts[row.status]; n > 0 || row.status != upgrade.Conditional && row.status != upgrade.Unchecked {
			totals = append(totals, statusTotal{n, row.label})
		}
	}
	return heading, totals
}

func (r *Report) upgradeTotals() upgradeList {
	_, all := r.statusCounts()
	heading, totals := r.upgradeStatuses()
	lines := each(totals, func(t statusTotal) string {
		return fmt.Sprintf("%*s %s", len(estimate.Number(all)), estimate.Number(t.count), t.label)
	})
	if note := r.readOnlyNote(); note != "" {
		lines = append(lines, note)
	}
	return upgradeList{heading, lines}
}

func (r *Report) readOnlyNote() string {
	for file, f := range r.Shown() {
		if _, fixable := f.Fix(false); fixable && file.ReadOnly {
			return "--fix mends more if you name files such as " + file.File.Path + ", which it leaves alone in a folder."
		}
	}
	return ""
}

// gapsInText is how many of the scripts that were not checked in full are named in text and Markdown.
const gapsInText = 10

// upgradeLists returns what follows the table of causes.
func (r *Report) upgradeLists(mostGaps int) []upgradeList {
	plans, gaps := upgradeList{heading: "Plans that change most"}, upgradeList{heading: "Not checked in full"}
	for _, c := range r.Upgrade.Plans {
		plans.lines = append(plans.lines, fmt.Sprintf("%s:%d (%s) goes %s.", c.Script.File.Path, c.After.Line(), Heading(c.After), c.Describe()))
	}
	for _, script := range r.Upgrade.Scripts {
		if script.Gap != "" {
			gaps.lines = append(gaps.lines, script.Path+": "+script.Gap+".")
		}
	}
	if more := int64(len(gaps.lines) - mostGaps); more > 0 {
		gaps.lines = append(gaps.lines[:mostGaps], "And "+estimate.Count(more, "more script")+", which --format json lists.")
	}
	if len(gaps.lines) > 0 {
		gaps.lines = append(gaps.lines, "`hadvise PATH --profile "+r.Upgrade.From.String()+" --min-severity info` says why.")
	}
	lists := []upgradeList{plans, gaps, {"What scripts cannot show", r.Upgrade.Unseen}}
	return slices.DeleteFunc(lists, func(list upgradeList) bool { return len(list.lines) == 0 })
}

func causeCells(c *upgrade.Cause) []any {
	return each([]int{c.Left, c.Fixed, c.Noted}, func(n int) any {
		if n == 0 {
			return "-"
		}
		return estimate.Number(int64(n))
	})
}

// upgradeText writes the opening, and then the findings group by group.
func (t textWriter) upgradeText() {
	r := t.report
	if !r.Quiet {
		t.upgradeList(r.upgradeTotals())
		t.causes(r.Upgrade.Causes)
		for _, list := range r.upgradeLists(gapsInText) {
			t.upgradeList(list)
		}
	}
	if r.OnlyOverview {
		return
	}
	for group := range upgrade.GroupCount {
		entries := r.entries(func(f *advisor.Finding) bool { return f.Severity >= r.MinSeverity && upgrade.GroupOf(f) == group })
		if slices.ContainsFunc(entries, func(inFile []*entry) bool { return len(inFile) > 0 }) {
			t.line(t.paint("== "+group.Title()+" ==", color.Bold))
			t.line()
		}
		for i, file := range r.Files {
			t.file(file, entries[i], nil)
		}
	}
}

func (t textWriter) upgradeList(list upgradeList) {
	t.line(t.paint(list.heading, color.Bold))
	for _, line := range list.lines {
		t.line("  ", Printable(line))
	}
	t.line()
}

func (t textWriter) causes(causes []*upgrade.Cause) {
	if len(causes) == 0 {
		return
	}
	const row = "%8s %7s %6s  "
	t.line(t.paint(fmt.Sprintf(row, "person", "--fix", "info")+"Scripts by cause", color.Bold))
	for i, c := range causes {
		if i == 0 || causes[i-1].Group != c.Group {
			t.line(fmt.Sprintf(row, "", "", ""), t.paint(c.Group.Title(), color.Bold))
		}
		t.line(fmt.Sprintf(row, causeCells(c)...), "  ", Printable(c.Name), " ", t.paint("("+c.Rule+")", color.Faint))
	}
	t.line()
}

func (r *Report) upgradeMarkdown() string {
	if r.Upgrade == nil {
		return ""
	}
	var text strings.Builder
	write := func(list upgradeList) {
		text.WriteString("**" + markup.Text(list.heading) + "**\n\n")
		for _, line := range list.lines {
			text.WriteString("- " + prose(strings.TrimSpace(strings.ReplaceAll(line, "`", ""))) + "\n")
		}
		text.WriteString("\n")
	}
	write(r.upgradeTotals())
	if len(r.Upgrade.Causes) > 0 {
		text.WriteString("| group | cause | need a person | mended by `--fix` | info |\n|---|---|--:|--:|--:|\n")
		for _, c := range r.Upgrade.Causes {
			fmt.Fprintf(&text, "| %s | %s (%s) | %s | %s | %s |\n", append([]any{c.Group.Title(), markup.Text(c.Name), markup.Code(c.Rule)}, causeCells(c)...)...)
		}
		text.WriteString("\n")
	}
	for _, list := range r.upgradeLists(gapsInText) {
		write(list)
	}
	return text.String()
}

func (r *Report) upgradeJSON() members {
	counts, _ := r.statusCounts()
	var totals members
	for status := range upgrade.StatusCount {
		totals = append(totals, member{status.String(), counts[status]})
	}
	return members{
		{"from", r.Upgrade.From.String()}, {"to", r.Upgrade.To.String()}, {"totals", totals},
		{"scripts", lazily(r.Upgrade.Scripts, func(s upgrade.Script) members {
			return members{{"path", s.Path}, {"status", s.Status.String()}, {"not_checked", s.Gap}}
		})},
		{"causes", lazily(r.Upgrade.Causes, func(c *upgrade.Cause) members {
			return members{{"group", c.Group.String()}, {"rule", c.Rule}, {"cause", c.Name}, {"person", c.Left}, {"fix", c.Fixed}, {"info", c.Noted}}
		})},
		{"plans", lazily(r.Upgrade.Plans, func(c upgrade.PlanChange) members {
			return members{{"path", c.Script.File.Path}, {"line", c.After.Line()}, {"change", c.Describe()}}
		})},
		{"unseen", r.Upgrade.Unseen},
	}
}
