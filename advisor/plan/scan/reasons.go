package scan

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan/split"
	"hadvise/advisor/session/key"
)

// Reasons explains Mappers from the settings and inputs, and states the assumptions.
func (r *Result) Reasons() []string {
	r = r.relisted()
	c := &r.settings
	switch {
	case r.Rejected != nil:
		return []string{"Hive fails the job: " + r.Rejection() + "."}
	case c.unknown != "":
		return []string{fmt.Sprintf("The value of %s (%s) is not known.", c.unknown, c.session.Get(c.unknown).Origin)}
	}
	var out []string
	explained := map[Format]bool{}
	for i := range r.Parts {
		part := &r.Parts[i]
		if !explained[part.Format] {
			out, explained[part.Format] = append(out, c.method(part.Format)...), true
		}
		out = append(out, r.outcome(part))
		out = append(out, r.exceptions(part)...)
		if part.Mappers.Known {
			out = append(out, c.assumptions(part)...)
			out = append(out, c.listing(part)...)
		}
	}
	return out
}

// Rejection says which settings conflict, as a clause. Rejected must not be nil.
func (r *Result) Rejection() string {
	lower, upper := KeyOf(r.Rejected.Lower), KeyOf(r.Rejected.Upper)
	if lower == "" {
		return r.settings.cite(upper) + " is not positive"
	}
	return r.settings.cite(r.settings.standIn(lower)) + " is above " + r.settings.cite(r.settings.standIn(upper))
}

// standIn returns minsize for a combining size that is 0, since Hive reads that in its place.
func (c *settings) standIn(name string) string {
	if n, _ := c.session.Int(name); n == 0 && c.format == Combined {
		return key.SplitMin
	}
	return name
}

// cite writes a setting with its origin: "split.maxsize=256000000 (Hive 3.1 default)".
func (c *settings) cite(name string) string {
	setting := c.session.Get(name)
	return fmt.Sprintf("%s=%s (%s)", strings.TrimPrefix(name, "mapreduce.input.fileinputformat."), cmp.Or(setting.Value, "0"), setting.Origin)
}

func (c *settings) method(format Format) []string {
	switch format {
	case Combined:
		return []string{
			fmt.Sprintf("%s (%s) adds blocks to a split until it reaches %s.", format, c.session.Get(key.InputFormat).Origin, c.cite(c.standIn(key.SplitMax))),
			fmt.Sprintf("The blocks left on a node make a smaller split if they reach %s, and those left on a rack if they reach %s.",
				c.cite(c.standIn(key.SplitMinPerNode)), c.cite(c.standIn(key.SplitMinPerRack))),
		}
	case Plain:
		return []string{fmt.Sprintf("%s never combines files. It cuts each file at the block size, or at the total size divided by %s if that is less, but not below %s.",
			format, c.cite(key.Maps), c.cite(key.SplitMin))}
	case Bucketized:
		return []string{string(format) + " gives each file one mapper."}
	case Grouped:
		return c.grouping()
	}
	return nil
}

func (c *settings) grouping() []string {
	if c.grouper.Count > 0 {
		return []string{fmt.Sprintf("Tez packs the splits into about as many tasks as %s asks for, and never cuts a split.", c.cite(key.TezGroupingCount))}
	}
	slots := fmt.Sprintf("The queue's free slots are known only at run time. The range covers 1 to %s slots, and the expected count assumes %d. Set %s to narrow the range.",
		estimate.Number(MostSlots), AssumedSlots, SlotsKey)
	if c.slots > 0 {
		slots = fmt.Sprintf("With %s, Tez aims for %s.", c.cite(SlotsKey), estimate.Count(c.wanted(c.slots), "task"))
	}
	return []string{fmt.Sprintf("Tez packs the splits into tasks. It aims for %s tasks for each free slot, and keeps their size between %s and %s.",
		c.cite(key.TezGroupingWaves), c.cite(key.TezGroupingMin), c.cite(key.TezGroupingMax)), slots}
}

func (r *Result) outcome(part *Part) string {
	facts := part.Facts
	switch {
	case part.Format == Foreign:
		return part.Name + " is split by an input format or storage handler that is not modelled, so its mappers are not predicted."
	case !part.Mappers.Known && r.RateText() != "":
		return fmt.Sprintf("The size of %s is not known; expect %s.", part.Name, r.RateText())
	case !part.Mappers.Known:
		return fmt.Sprintf("The size of %s is not known.", part.Name)
	}
	input := facts.Size.Size()
	if facts.FileCount.Known {
		input += " in " + facts.FileCount.Count("file")
	}
	count := estimate.Count(part.Mappers.Expected, "mapper")
	if m := part.Mappers; !m.Exact() {
		count += fmt.Sprintf(" (%s to %s)", estimate.Number(m.Min), estimate.Number(m.Max))
	}
	return fmt.Sprintf("%s: %s gives %s.", part.Name, input, count)
}

// exceptions says why an input is not cut in the usual way.
func (r *Result) exceptions(part *Part) []string {
	var out []string
	source, c := &part.source, &r.settings
	if r.Format == Combined && part.Format == Plain {
		switch {
		case source.transactional:
			out = append(out, "A transactional table is never combined.")
		case c.plainIfCompressed && source.compressedText():
			out = append(out, "A compressed text file stops this Hive from combining, unless "+key.CombineCompressed+"=true on MapReduce.")
		}
	}
	if part.Format == Combined && source.folders() > 1 && c.session.On(key.MapperPerPartition) {
		out = append(out, "Files of different partitions never share a split: "+c.cite(key.MapperPerPartition)+".")
	}
	if (part.Format == Plain || part.Format == Grouped) && source.orc() {
		out = append(out, fmt.Sprintf("ORC files are cut as %s says. BI cuts at blocks and ETL between stripes. HYBRID uses ETL when the files are large or few, and otherwise BI.", c.cite(key.ORCSplitStrategy)))
		if part.Format == Grouped && c.strategy() != split.BI {
			out = append(out, "Tez measures an ETL split by the uncompressed size of the columns that are read. Only the files' footers hold that size, so it is estimated.")
		}
	}
	if whole := part.Whole; whole.Size > whole.BlockSize {
		out = append(out, fmt.Sprintf("%s of %s cannot be split: %s.", cmp.Or(whole.Path, "A file"), estimate.Size(whole.Size), whole.Why()))
	}
	return out
}

// Why says what forbids cutting the file, as a clause.
func (w WholeFile) Why() string {
	switch {
	case w.Header:
		return "the table skips header or footer lines"
	case w.Codec != "":
		return "it is " + w.Codec + "-compressed text"
	}
	return "the catalog marks it as not splittable"
}

func (c *settings) assumptions(part *Part) []string {
	var out []string
	facts, source := part.Facts, &part.source
	switch block := estimate.Rate(source.blockSize); {
	case facts.Size.Max == 0:
		return nil
	case !facts.FileCount.Known:
		out = append(out, "The number of files is not known, so hadvise assumes a few large ones, in blocks of "+block+".")
	case facts.Files == nil && facts.Groups == nil && facts.FileCount.Max > 1:
		out = append(out, "The files are not listed, so hadvise assumes that they are of similar size, in blocks of "+block+".")
	}
	switch {
	case part.Mappers.Exact() || part.Format != Combined && part.Format != Grouped || source.objectStore:
	case part.Located && split.Addressed(source.listed):
		out = append(out, "Hadoop visits the nodes in an order that depends on their names, and the catalog has only their addresses. The range covers other orders.")
	case part.Located && part.Format == Combined:
		out = append(out, "Hadoop visits the nodes in the order of their names' hash codes. The range covers other orders.")
	case !part.Located && source.cluster.Hosts > 0:
		out = append(out, "The blocks are assumed to be spread evenly over "+estimate.Count(source.cluster.Hosts, "node")+".")
	case !part.Located:
		out = append(out, fmt.Sprintf("The nodes that hold the blocks are not known, so the range allows for up to %d nodes. Set %s to narrow it.", split.AssumedHosts, HostsKey))
	}
	return out
}

// listing puts the first splits into words.
func (c *settings) listing(part *Part) []string {
	const mostSplits, mostPieces = 20, 8
	noun := "split"
	if part.Format == Grouped {
		noun = "raw split"
	}
	var out []string
	for i, s := range c.splits(part, mostSplits+1) {
		if i == mostSplits {
			return append(out, "Further "+noun+"s are left out.")
		}
		line := fmt.Sprintf("%s %d: %s", noun, i+1, estimate.Size(s.Size()))
		if part.Located && s.Location != "" {
			line += " on " + s.Location
		}
		names := pieceNames(s.Pieces)
		if len(names) > mostPieces {
			names = append(names[:mostPieces], fmt.Sprintf("and %d more", len(names)-mostPieces))
		}
		out = append(out, line+": "+strings.Join(names, ", "))
	}
	return out
}

// pieceNames names each run of pieces of one file, with its offset unless that is 0.
func pieceNames(pieces []split.Piece) []string {
	var names []string
	for i, p := range pieces {
		if p.Offset > 0 && i > 0 && pieces[i-1].Path == p.Path && pieces[i-1].Offset+pieces[i-1].Length == p.Offset {
			continue
		}
		name := "a file"
		if dir, file := path.Split(p.Path); strings.Contains(path.Base(dir), "=") {
			name = path.Base(dir) + "/" + file
		} else if file != "" {
			name = file
		}
		if p.Offset > 0 {
			name += " from byte " + estimate.Number(p.Offset)
		}
		names = append(names, name)
	}
	return names
}
