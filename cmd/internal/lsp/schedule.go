package lsp

import (
	"math"
	"time"

	"hadvise/advisor/secret"
	"hadvise/cmd/internal/workspace"
)

const (
	// typingPause is how long after an edit the other buffers are checked again.
	typingPause = 150 * time.Millisecond
	// An idle server checks the disk every diskCheckInterval, or less often if that would take more than one part in
	// diskCheckShare of the time. Not every editor watches files, and none watches those outside its folder.
	diskCheckInterval = time.Second
	diskCheckShare    = 100
	// fewFiles is how many files can be checked before each analysis, in well under a millisecond.
	fewFiles = 200
)

// urgency says when a buffer's diagnostics are due.
type urgency int

const (
	upToDate urgency = iota
	// afterPause is for a buffer that an edit to another buffer may affect. Nothing is sent if its diagnostics stay
	// the same.
	afterPause
	atOnce
)

// schedule says when there is work besides the messages.
type schedule struct {
	pauseEnds, nextDiskCheck time.Time
	// mustCheckDisk is set when the editor has told of a change on the disk.
	mustCheckDisk bool
	// lensesChanged is set when a text that did not change was analysed again.
	lensesChanged bool
}

// mostUrgent returns the buffer whose diagnostics are due first, or nil.
func (s *server) mostUrgent() (first *document) {
	for _, d := range s.documents {
		// One that has been analysed goes first, so that each is published before the next is begun.
		if d.due > upToDate && (first == nil || d.due > first.due || d.due == first.due && d.analysis != nil) {
			first = d
		}
	}
	return first
}

// idleTime returns how long to wait for a message before there is work to do.
func (s *server) idleTime() time.Duration {
	switch d := s.mostUrgent(); {
	case len(s.documents) == 0:
		return math.MaxInt64
	case s.mustCheckDisk || d != nil && d.due == atOnce:
		return 0
	case d != nil:
		return time.Until(s.pauseEnds)
	}
	return time.Until(s.nextDiskCheck)
}

// workOneStep checks the disk, analyses a buffer or publishes its diagnostics. The last two are separate steps, so
// that an edit which arrives between them drops the stale analysis.
func (s *server) workOneStep() {
	d := s.mostUrgent()
	defer func() {
		if cause := recover(); cause != nil {
			s.notify("window/logMessage", messageParams{messageError, secret.Redact("The diagnostics may be out of date: " + bugError(cause).Error())})
			if s.nextDiskCheck = time.Now().Add(diskCheckInterval); d != nil {
				d.due = upToDate
			}
		}
	}()
	switch {
	case s.mustCheckDisk || d == nil:
		s.checkDisk()
	case d.analysis == nil:
		s.analysisOf(d)
	default:
		s.publish(d)
		if s.lensesChanged && s.mostUrgent() == nil && s.client.Workspace.CodeLens.RefreshSupport {
			s.lensesChanged = false
			s.sendRequest("workspace/codeLens/refresh", nil)
		}
	}
}

// publishAllDue publishes all that is due.
func (s *server) publishAllDue() {
	for s.mostUrgent() != nil {
		s.workOneStep()
	}
}

// checkDisk makes every buffer due if a file on the disk has changed.
func (s *server) checkDisk() {
	start := time.Now()
	if s.mustCheckDisk = false; s.editor.Refresh() {
		s.outdateAll(atOnce)
	}
	s.nextDiskCheck = time.Now().Add(max(diskCheckInterval, diskCheckShare*time.Since(start)))
}

func (s *server) outdateAll(due urgency) {
	for _, d := range s.documents {
		d.analysis, d.withOptions, d.due = nil, nil, max(d.due, due)
	}
}

// analysisOf returns the analysis of a buffer's current text. Its findings have no options.
func (s *server) analysisOf(d *document) *workspace.Analysis {
	if s.mustCheckDisk || d.analysis == nil && s.editor.Followed() <= fewFiles {
		s.checkDisk()
	}
	if d.analysis == nil {
		d.analysis = s.analyse(d, false)
	}
	return d.analysis
}

func (s *server) analyse(d *document, withOptions bool) (analysis *workspace.Analysis) {
	defer func() {
		if cause := recover(); cause != nil {
			analysis = &workspace.Analysis{Problems: []error{bugError(cause)}}
		}
	}()
	return new(s.editor.Analyze(d.path, withOptions))
}
