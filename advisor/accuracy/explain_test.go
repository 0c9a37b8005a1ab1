package accuracy

import (
	"regexp"
	"slices"
	"strings"
)

// block is a line of an EXPLAIN with all the lines indented below it.
type block struct {
	title string
	lines []string
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// blocks returns the blocks whose first lines match title.
func blocks(lines []string, title *regexp.Regexp) []block {
	var found []block
	for i, line := range lines {
		if !title.MatchString(strings.TrimSpace(line)) {
			continue
		}
		end := i + 1
		for end < len(lines) && (indent(lines[end]) > indent(line) || !strings.HasPrefix(lines[end], "  ")) {
			end++
		}
		found = append(found, block{strings.TrimSpace(line), lines[i+1 : end]})
	}
	return found
}

func (b block) text() string { return strings.Join(b.lines, "\n") }

var (
	stageTitle    = regexp.MustCompile(`^Stage: Stage-\d+$`)
	vertexTitle   = regexp.MustCompile(`^(Map|Reducer) \d+$`)
	mapTitle      = regexp.MustCompile(`^Map Operator Tree:$`)
	reduceTitle   = regexp.MustCompile(`^Reduce Operator Tree:$`)
	aliasLine     = regexp.MustCompile(`(?m)^ +alias: (\S+)`)
	edgeLine      = regexp.MustCompile(`(?m)^ +((?:Map|Reducer) \d+) <- (.*)`)
	edgeSource    = regexp.MustCompile(`((?:Map|Reducer|Union) \d+) \((\w+)\)`)
	operatorLine  = regexp.MustCompile(`(?m)^ +(\w[\w ]* Operator|Limit|Forward)$`)
	statsFunction = regexp.MustCompile(`^[^\n]*\n?[^\n]*aggregations: [^\n]*(compute_stats|compute_bit_vector|bloom_filter)`)
	alternatives  = regexp.MustCompile(`consists of (.*)`)
	backedUp      = regexp.MustCompile(`(Stage-\d+) has a backup stage`)
	dependency    = regexp.MustCompile(`(Stage-\d+) depends on stages: (Stage-\d+)\n`)
)

// carriesNoRows reports a reducer that only gathers column statistics or builds a bloom filter.
func carriesNoRows(reducer block) bool {
	text := reducer.text()
	for _, m := range operatorLine.FindAllStringSubmatchIndex(text, -1) {
		if operator := text[m[2]:m[3]]; operator != "Select Operator" {
			return operator == "Group By Operator" && statsFunction.MatchString(text[m[2]:])
		}
	}
	return false
}

// explained is the text of one EXPLAIN, and the tables that its aliases stand for.
type explained struct {
	text   string
	tables map[string]string
}

func (e explained) tablesOf(b block) []string {
	var tables []string
	for _, m := range aliasLine.FindAllStringSubmatch(b.text(), -1) {
		if table, ok := e.tables[m[1]]; ok {
			tables = append(tables, table)
		}
	}
	return tables
}

// jobs returns the MapReduce jobs that always run, and the shuffle join of each conditional one.
func (e explained) jobs() (s shape, merge bool) {
	optional := map[string]bool{}
	for _, m := range alternatives.FindAllStringSubmatch(e.text, -1) {
		for _, name := range strings.Split(strings.TrimSpace(m[1]), ", ") {
			optional[name] = true
		}
	}
	mapJoins := map[string]bool{}
	for _, m := range dependency.FindAllStringSubmatch(e.text, -1) {
		mapJoins[m[1]] = optional[m[2]] && slices.ContainsFunc(backedUp.FindAllStringSubmatch(e.text, -1), func(b []string) bool { return b[1] == m[2] })
	}
	lines := strings.Split(e.text, "\n")
	for _, stage := range blocks(lines, stageTitle) {
		name, kind := strings.TrimPrefix(stage.title, "Stage: "), strings.TrimSpace(stage.lines[0])
		merge = merge || optional[name] && kind == "Move Operator"
		reducers := blocks(stage.lines, reduceTitle)
		if kind != "Map Reduce" || mapJoins[name] || optional[name] && len(reducers) == 0 {
			continue
		}
		mappers := blocks(stage.lines, mapTitle)[0]
		job := step{reduce: len(reducers) > 0 && !carriesNoRows(reducers[0]), tables: e.tablesOf(mappers)}
		if job.reduce || len(reducers) == 0 || strings.Contains(mappers.text(), "File Output Operator") {
			s = append(s, job)
		}
	}
	return s, merge
}

// reducers returns the reducer vertices through which rows pass.
func (e explained) reducers() shape {
	var s shape
	runs := false
	for _, stage := range blocks(strings.Split(e.text, "\n"), stageTitle) {
		if strings.TrimSpace(stage.lines[0]) != "Tez" {
			continue
		}
		runs = true
		vertices, inputs := map[string]block{}, map[string][]string{}
		for _, v := range blocks(stage.lines, vertexTitle) {
			vertices[v.title] = v
		}
		for _, m := range edgeLine.FindAllStringSubmatch(stage.text(), -1) {
			for _, from := range edgeSource.FindAllStringSubmatch(m[2], -1) {
				switch from[2] {
				case "CONTAINS":
					inputs[from[1]] = append(inputs[from[1]], m[1])
				case "BROADCAST_EDGE":
				default:
					inputs[m[1]] = append(inputs[m[1]], from[1])
				}
			}
		}
		for name, v := range vertices {
			if strings.HasPrefix(name, "Reducer") && !carriesNoRows(v) {
				s = append(s, step{true, e.shuffledTables(name, vertices, inputs)})
			}
		}
	}
	if len(s) == 0 && runs {
		return shape{{}}
	}
	return s
}

func (e explained) shuffledTables(name string, vertices map[string]block, inputs map[string][]string) []string {
	var tables []string
	for _, from := range inputs[name] {
		if strings.HasPrefix(from, "Union") {
			tables = append(tables, e.shuffledTables(from, vertices, inputs)...)
		} else {
			tables = append(tables, e.tablesOf(vertices[from])...)
		}
	}
	return tables
}
