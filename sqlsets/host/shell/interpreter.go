package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hadvise/sqlsets/host"
	"hadvise/sqlsets/source"
)

// The limits on following one script.
const (
	maxDepth = 400
	// maxWork is counted in bytes of text. A command costs as much as commandWork of them.
	maxWork     = 256 << 20
	commandWork = 1024
)

// leaving says whether a continue, break, return or exit is under way. A greater value leaves more.
type leaving uint8

const (
	staying leaving = iota
	leavesRound
	leavesLoop
	leavesFunction
	leavesScript
)

// frame is what a command hands down to those inside it.
type frame struct {
	script *script
	scope  *scope
	stdin  host.Text
	// stdinGuessed marks input that is guessed. allGuessed is set inside an eval whose text is guessed.
	stdinGuessed, allGuessed bool
	// stdout is the variable that takes the output, or terminal or nowhere.
	stdout string
	// site is the host's command that is running, where a call is shown. keepsSite holds it at the call of a function
	// that is handed SQL.
	site      source.Span
	keepsSite bool
	// locals holds the values to restore when the function returns.
	locals map[string]*value
	depth  int
}

const (
	terminal = ""
	nowhere  = "-"
)

// interpreter follows one host file.
type interpreter struct {
	file host.File
	frame
	expansion
	leaving   leaving
	functions map[string]*function
	exported  map[string]bool
	// running holds the functions and files that have been entered and not left.
	running map[any]bool
	// reached holds the commands that have run, and unreached the lists that some path passed over.
	reached   map[*syntax.Stmt]bool
	unreached []unreachedList
	work      int
	collector
}

// expansion is the state of the command whose words are being expanded.
type expansion struct {
	// variant is the index of the variant that each variable takes in this run of the command. variants is the most
	// that any of them has.
	variant, variants int
	// guessed is set once the command has read a guessed value.
	guessed bool
	// assigning is the variable whose new value is being expanded.
	assigning string
}

// unreachedList is a list of commands that was not run, with the frame that it would have had.
type unreachedList struct {
	frame
	list []*syntax.Stmt
}

func newInterpreter(file host.File) *interpreter {
	return &interpreter{
		file: file, frame: frame{scope: &scope{}, script: &script{name: file.Name}}, collector: newCollector(),
		functions: map[string]*function{}, exported: map[string]bool{}, running: map[any]bool{}, reached: map[*syntax.Stmt]bool{},
	}
}

// spend counts some work, and reports false once maxWork is passed.
func (in *interpreter) spend(work int) bool {
	in.work += work
	return in.work <= maxWork
}

// inFrame runs something one level deeper, and then restores the frame.
func (in *interpreter) inFrame(run func() status) status {
	outer := in.frame
	defer func() { in.frame = outer }()
	if in.depth++; in.depth > maxDepth {
		in.work = maxWork + 1
	}
	// Each level makes a variable slower to find.
	if !in.spend(commandWork + in.depth*commandWork/16) {
		return unknown
	}
	return run()
}

// inOwnScope runs something whose assignments go to a new scope, and returns that scope.
func (in *interpreter) inOwnScope(run func() status) (*scope, status) {
	own := &scope{outer: in.scope}
	return own, in.inFrame(func() status {
		in.scope = own
		return run()
	})
}

// subshell runs something in a subshell. Only its output and the files that it writes outlive it.
func (in *interpreter) subshell(run func() status) status {
	own, result := in.inOwnScope(run)
	for name, v := range own.own {
		if strings.HasPrefix(name, filePrefix) || name == in.stdout {
			in.scope.set(name, v)
		}
	}
	in.leaving = staying
	return result
}

// capture returns what something prints in a subshell.
func (in *interpreter) capture(run func() status) host.Text {
	name := capturePrefix + strconv.Itoa(in.depth)
	in.scope.set(name, scalar(host.Text{}))
	in.subshell(func() status {
		in.stdout = name
		return run()
	})
	text, known := in.textOf(in.scope.get(name))
	if !known {
		return in.hole("output")
	}
	return text
}

func (in *interpreter) here() source.Location {
	return source.Location{File: in.file.File, Span: in.site}
}

func (in *interpreter) hole(name string) host.Text { return host.Hole(name, in.here()) }

// made returns text that the shell adds, such as the blank between two words. Its place is empty, so that it
// widens no finding.
func (in *interpreter) made(text string) host.Text {
	return host.Made(text, in.file.At(in.site.Start, in.site.Start))
}

// placeOf returns where in the host a text is written, or else the command that is running.
func (in *interpreter) placeOf(text host.Text) source.Span {
	if at := text.Place(); at.File == in.file.File {
		return at.Span
	}
	return in.site
}
