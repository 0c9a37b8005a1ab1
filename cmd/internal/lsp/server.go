// Package lsp serves editors by the Language Server Protocol.
//
// One goroutine takes the messages in order, and analyses a buffer only when none is waiting. So edits that
// come faster than it can analyse cost one analysis, and nothing is published for a text that is known to be gone.
package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"log"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"hadvise/advisor/policy"
	"hadvise/cmd/internal/workspace"
)

// maxWaiting is how many messages are read ahead.
const maxWaiting = 1024

// Options are what the command line says to the server.
type Options struct {
	Version     string
	MinSeverity policy.Severity
}

type server struct {
	Options
	workspace *workspace.Workspace
	conn      *jsonrpc2.Conn

	// inbox has the messages as they are read, and nil at the end of the input.
	inbox      chan *jsonrpc2.Request
	waiting    []*message
	inputEnded bool

	// editor is nil before the initialize request.
	editor           *workspace.Editor
	client           capabilities
	shutDown, exited bool
	documents        map[string]*document
	schedule
}

type message struct {
	*jsonrpc2.Request
	cancelled bool
}

// Serve talks to an editor until it says exit or the input ends. It reports whether the editor asked for a shutdown first.
func Serve(w *workspace.Workspace, in io.Reader, out io.Writer, options Options) (shutDown bool) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := newServer(w, options)
	s.connect(ctx, in, out)
	s.serve()
	return s.shutDown
}

func newServer(w *workspace.Workspace, options Options) *server {
	return &server{Options: options, workspace: w, inbox: make(chan *jsonrpc2.Request, maxWaiting), documents: map[string]*document{}}
}

// connect starts to read messages. The connection stays open until ctx ends, so that messages which came before
// the end of the input are still answered.
func (s *server) connect(ctx context.Context, in io.Reader, out io.Writer) {
	messages := &stream{in: bufio.NewReader(in), out: out, atEnd: func() {
		s.Handle(ctx, nil, nil)
		<-ctx.Done()
	}}
	s.conn = jsonrpc2.NewConn(ctx, messages, s, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
}

func (s *server) serve() {
	for !s.exited {
		switch m := s.next(s.idleTime()); {
		case m != nil:
			s.handle(m)
		case s.inputEnded:
			s.publishAllDue()
			s.exited = true
		default:
			s.workOneStep()
		}
	}
}

// Handle implements jsonrpc2.Handler. It runs on the goroutine that reads, and only hands the message over.
func (s *server) Handle(ctx context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	select {
	case s.inbox <- request:
	case <-ctx.Done():
	}
}

// next returns the next message, or nil if none comes in time.
func (s *server) next(wait time.Duration) *message {
	if len(s.waiting) == 0 && wait > 0 && !s.inputEnded {
		timer := time.NewTimer(wait)
		defer timer.Stop()
		select {
		case request := <-s.inbox:
			s.enqueue(request)
		case <-timer.C:
		}
	}
	for more := true; more && !s.inputEnded && len(s.waiting) < maxWaiting; {
		select {
		case request := <-s.inbox:
			s.enqueue(request)
		default:
			more = false
		}
	}
	if len(s.waiting) == 0 {
		return nil
	}
	first := s.waiting[0]
	s.waiting[0], s.waiting = nil, s.waiting[1:]
	return first
}

func (s *server) enqueue(request *jsonrpc2.Request) {
	if request == nil {
		s.inputEnded = true
		return
	}
	s.waiting = append(s.waiting, &message{Request: request})
	var cancel struct{ ID *jsonrpc2.ID }
	if request.Method != "$/cancelRequest" || request.Params == nil || json.Unmarshal(*request.Params, &cancel) != nil || cancel.ID == nil {
		return
	}
	for _, m := range s.waiting {
		m.cancelled = m.cancelled || !m.Notif && m.ID == *cancel.ID
	}
}

// notify sends a notification. It ignores errors: an editor that cannot be written to has gone, and the input ends
// too.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params)
}

// sendRequest sends a request, and ignores both errors and the answer.
func (s *server) sendRequest(method string, params any) {
	_, _ = s.conn.DispatchCall(context.Background(), method, params)
}
