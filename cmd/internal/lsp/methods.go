package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/sourcegraph/jsonrpc2"

	"hadvise/advisor/secret"
	"hadvise/cmd/internal/config"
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

func (s *server) initialize(params initializeParams) object {
	folder, isFile := pathOf(params.RootURI)
	if !isFile && len(params.WorkspaceFolders) > 0 {
		folder, isFile = pathOf(params.WorkspaceFolders[0].URI)
	}
	if !isFile && filepath.IsAbs(params.RootPath) {
		folder = filepath.Clean(params.RootPath)
	}
	s.editor, s.client = s.workspace.Editor(folder), params.Capabilities
	return object{
		"serverInfo": object{"name": "hadvise", "version": s.Version},
		"capabilities": object{
			"positionEncoding":       "utf-16",
			"textDocumentSync":       object{"openClose": true, "change": syncIncremental, "save": object{"includeText": false}},
			"codeActionProvider":     object{"codeActionKinds": []string{quickFix}},
			"codeLensProvider":       object{"resolveProvider": false},
			"hoverProvider":          true,
			"completionProvider":     object{"triggerCharacters": []string{".", "="}},
			"definitionProvider":     true,
			"executeCommandProvider": object{"commands": []string{showLensCommand}},
		},
	}
}

// askToWatch asks the editor to report changes to every file, since a config may name any as a script, a catalog
// or a site file.
func (s *server) askToWatch() {
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.sendRequest("client/registerCapability", object{"registrations": []object{{
			"id": "hadvise-files", "method": "workspace/didChangeWatchedFiles",
			"registerOptions": object{"watchers": []object{{"globPattern": "**/*"}, {"globPattern": "**/" + config.Name}}},
		}}})
	}
}
