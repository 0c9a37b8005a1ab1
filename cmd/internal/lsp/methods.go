package lsp

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sourcegraph/jsonrpc2"

	"hadvise/advisor/secret"
)

// handler takes a message's parameters, and returns the result of a request.
type handler func(params json.RawMessage) (any, *jsonrpc2.Error)

func protocolError(code int64, format string, args ...any) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: secret.Redact(fmt.Sprintf(format, args...))}
}

func request[P, R any](answer func(P) R) handler {
	return func(raw json.RawMessage) (any, *jsonrpc2.Error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, protocolError(jsonrpc2.CodeInvalidParams, "the parameters cannot be read: %v", err)
		}
		return answer(params), nil
	}
}

func notification[P any](handle func(P)) handler {
	return request(func(params P) any {
		handle(params)
		return nil
	})
}

func withoutParams(handle func()) handler {
	return func(json.RawMessage) (any, *jsonrpc2.Error) {
		handle()
		return nil, nil
	}
}

// requestHandler returns nil for an unknown method.
func (s *server) requestHandler(method string) handler {
	switch method {
	case "initialize":
		return request(s.initialize)
	case "shutdown":
		return withoutParams(func() {
			s.publishAllDue()
			s.shutDown = true
			clear(s.documents)
		})
	case "textDocument/codeAction":
		return request(s.codeActions)
	case "textDocument/codeLens":
		return request(s.codeLenses)
	case "textDocument/hover":
		return request(s.hover)
	case "textDocument/completion":
		return request(s.complete)
	case "textDocument/definition":
		return request(s.definition)
	case "workspace/executeCommand":
		return request(s.showLens)
	}
	return nil
}

// notificationHandler returns nil for an unknown method.
func (s *server) notificationHandler(method string) handler {
	switch method {
	case "initialized":
		return withoutParams(s.askToWatch)
	case "textDocument/didOpen":
		return notification(s.didOpen)
	case "textDocument/didChange":
		return notification(s.didChange)
	case "textDocument/didSave":
		return notification(s.didSave)
	case "textDocument/didClose":
		return notification(s.didClose)
	case "workspace/didChangeWatchedFiles":
		return notification(s.didChangeWatchedFiles)
	}
	return nil
}

func (s *server) handle(m *message) {
	if m.Notif {
		s.handleNotification(m)
		return
	}
	// An editor that cannot be written to has gone, and the input ends too.
	if result, err := s.handleRequest(m); err != nil {
		_ = s.conn.ReplyWithError(context.Background(), m.ID, err)
	} else {
		_ = s.conn.Reply(context.Background(), m.ID, result)
	}
}

func (s *server) handleNotification(m *message) {
	handle := s.notificationHandler(m.Method)
	if s.exited = m.Method == "exit"; handle == nil || s.editor == nil || s.shutDown {
		return
	}
	if _, err := runHandler(handle, m); err != nil {
		s.notify("window/logMessage", messageParams{messageError, "hadvise ignored the notification " + m.Method + ": " + err.Message})
	}
}

func (s *server) handleRequest(m *message) (any, *jsonrpc2.Error) {
	switch handle, initializes := s.requestHandler(m.Method), m.Method == "initialize"; {
	case s.shutDown:
		return nil, protocolError(jsonrpc2.CodeInvalidRequest, "the server has been shut down")
	case s.editor == nil && !initializes:
		return nil, protocolError(codeServerNotInitialized, "the first request must be initialize")
	case s.editor != nil && initializes:
		return nil, protocolError(jsonrpc2.CodeInvalidRequest, "the server has been initialized already")
	case handle == nil:
		return nil, protocolError(jsonrpc2.CodeMethodNotFound, "hadvise has no method %q", m.Method)
	case m.cancelled:
		return nil, protocolError(codeRequestCancelled, "the request was cancelled")
	default:
		return runHandler(handle, m)
	}
}

// runHandler keeps a bug in one handler from ending the server.
func runHandler(handle handler, m *message) (result any, err *jsonrpc2.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, protocolError(jsonrpc2.CodeInternalError, "%v", bugError(cause))
		}
	}()
	if m.Params == nil {
		return handle(nil)
	}
	return handle(*m.Params)
}

func bugError(cause any) error {
	return fmt.Errorf("hadvise has a bug (%v); please report it with the text that caused it", cause)
}
