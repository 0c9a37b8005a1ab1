package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hadvise/advisor/estimate"
	"hadvise/advisor/plan"
)

// stageLine is a stage's line in a plan: its number, its place, its flow, and a mark if a count is assumed.
func stageLine(stage *plan.Stage) string {
	text := fmt.Sprintf("stage %d  line %d  %s", stage.Number, stage.Line, stageFlow(stage))
	assumed := func(e estimate.Estimate) bool { return e.Known && e.Basis == estimate.Assumed && !e.Exact() }
	if assumed(stage.Mappers) || assumed(stage.Reducers) {
		text += "  [assumed]"
	}
	return text
}

// stageFlow follows the rows through a stage: "logs 570 GiB → about 2,280 mappers → no reducer".
func stageFlow(stage *plan.Stage) string {
	steps := []string{stageInput(stage)}
	if !stage.Mappers.Is(0) || len(stage.Inputs) == 0 {
		steps = append(steps, stageMappers(stage))
	}
	steps = append(steps, stageReducers(stage))
	var files []string
	for _, write := range stage.Writes {
		if write.Stages[len(write.Stages)-1] == stage {
			files = append(files, writtenFiles(write))
		}
	}
	if len(files) > 0 {
		steps = append(steps, strings.Join(files, " and "))
	}
	return strings.Join(steps, " → ")
}

func stageInput(stage *plan.Stage) string {
	inputs, sides := slices.Clone(stage.Tables), slices.Clone(stage.SideTables)
	for _, edge := range stage.Inputs {
		switch from, name := edge.From, fmt.Sprint("stage ", edge.From.Number); {
		case edge.Kind != plan.ByBroadcast:
			inputs = append(inputs, name)
		case from.Reduce || len(from.Tables) != 1 || !slices.Contains(stage.SideTables, from.Tables[0]):
			sides = append(sides, name) // otherwise its table names it already
		}
	}
	text := cmp.Or(abridge(inputs), "constant rows")
	switch {
	case !stage.InputBytes.Known || len(inputs) == 0:
	case len(inputs) > len(stage.Tables): // a size straight after a stage's number would run into it
		text += " (" + stage.InputBytes.Roughly() + ")"
	default:
		text += " " + stage.InputBytes.Roughly()
	}
	if len(sides) > 0 {
		text += " (map join with " + abridge(sides) + ")"
	}
	return text
}

func stageMappers(stage *plan.Stage) string {
	if stage.Mappers.Known {
		return stage.Mappers.Count("mapper")
	}
	for _, read := range stage.Reads {
		switch {
		case read.Result.Rejected != nil:
			return "no mappers: Hive rejects the split sizes"
		case read.Result.RateText() != "":
			return read.Result.RateText()
		}
	}
	return "mappers unknown"
}

func stageReducers(stage *plan.Stage) string {
	if !stage.Reduce {
		return "no reducer"
	}
	keys := ""
	if texts := keyTexts(stage.Shuffle.Keys); len(texts) > 0 {
		keys = " on " + abridge(texts)
	}
	text := "reducers unknown"
	switch reducers := stage.Reducers; {
	case stage.Conditional && reducers.Is(0):
		return "no reducer: a map join" + keys + ", chosen at run time"
	case stage.Conditional && reducers.Known && reducers.Expected == 0:
		return "no reducer if the join" + keys + " becomes a map join, else up to " + estimate.Number(reducers.Max)
	case reducers.Known:
		text = reducers.Count("reducer")
	case stage.Shuffle.BytesPerReducer > 0:
		text = "1 reducer per " + estimate.Rate(stage.Shuffle.BytesPerReducer)
	}
	return text + " for " + string(stage.Shuffle.Purpose) + keys
}

// keyTexts puts each key on one line, and cuts a long one short.
func keyTexts(keys []plan.Key) []string {
	const most = 40
	return each(keys, func(k plan.Key) string {
		text := []rune(strings.Join(strings.Fields(k.Name()), " "))
		if len(text) > most {
			text = append(text[:most-1], '…')
		}
		return string(text)
	})
}

func writtenFiles(write *plan.Write) string {
	text := fileCount(write.Files)
	switch {
	case write.Files.Known:
	case write.Dynamic && write.Clustered:
		text = "a file per partition"
	case write.Dynamic:
		text = "a file per task and partition"
	default:
		text = "a file per task"
	}
	switch {
	case !write.Merge:
	case !write.FinalFiles.Known || write.FinalFiles.Min < write.FinalFiles.Max/2:
		text += ", merged if small"
	case write.FinalFiles.Expected != write.Files.Expected:
		text += ", merged into " + fileCount(write.FinalFiles)
	}
	return text
}

func fileCount(files estimate.Estimate) string {
	if top := estimate.Between(files.Expected, files.Expected, files.Max); files.Min < files.Max/2 && top.Narrow() {
		return "up to " + top.Count("file")
	}
	return files.Count("file")
}
