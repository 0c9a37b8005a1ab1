package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"

	"hadvise/cmd/internal/workspace"
)

func (e *editor) failsWith(code int64, method string, params any) {
	e.Helper()
	if m := e.request(method, params); m.Error == nil || m.Error.Code != code {
		e.Errorf("%s: got %s and %v, want the error %d", method, m.Result, m.Error, code)
	}
}

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri("a.hql"), "text": "SELECT"}})
	e.failsWith(codeServerNotInitialized, "textDocument/hover", e.about("a.hql"))
	e.failsWith(jsonrpc2.CodeInvalidParams, "initialize", []int{1})
	e.call("initialize", object{"rootUri": nil, "capabilities": object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}}, nil)
	e.notify("initialized", nil)
	holds(t, "registration", string(e.await(func(m received) bool { return m.Method == "client/registerCapability" }).Params), "didChangeWatchedFiles")
	e.failsWith(jsonrpc2.CodeInvalidRequest, "initialize", object{})
	e.failsWith(jsonrpc2.CodeMethodNotFound, "textDocument/rename", object{})
	if m := e.request("shutdown", nil); string(m.Result) != "null" {
		t.Errorf("shutdown: %+v", m)
	}
	e.failsWith(jsonrpc2.CodeInvalidRequest, "textDocument/hover", e.about("a.hql"))
	if e.notify("exit", nil); !<-e.ended || len(e.passed) > 0 {
		t.Errorf("want a clean end and no other message, got %s", e.passed)
	}

	e = start(t)
	if e.notify("exit", nil); <-e.ended {
		t.Error("an exit without a shutdown counts as clean")
	}
}

func framed(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func TestMalformedMessagesAreAnsweredAndPassedOver(t *testing.T) {
	e := start(t)
	e.open("a.hql", "SELECT 1;")
	for raw, code := range map[string]int64{
		framed(`{"id": 1, "method"`):                               jsonrpc2.CodeParseError,
		framed(""):                                                 jsonrpc2.CodeParseError,
		framed("\xff\x00"):                                         jsonrpc2.CodeParseError,
		framed(strings.Repeat("[", 100_000)):                       jsonrpc2.CodeParseError,
		"Content-Length: many\r\n\r\n{}":                           jsonrpc2.CodeParseError,
		"Content-Length: -2\r\n\r\n{}":                             jsonrpc2.CodeParseError,
		"Content-Length: 99999999999\r\n\r\n":                      jsonrpc2.CodeParseError,
		"Content-Length: 3\r\n\r\n{\"id\": 1}":                     jsonrpc2.CodeParseError,
		"Content-Type: text\r\n\r\n" + strings.Repeat("x", 10_000): jsonrpc2.CodeParseError,
		framed(`null`):                                             jsonrpc2.CodeInvalidRequest,
		framed(`[]`):                                               jsonrpc2.CodeInvalidRequest,
		framed(`[{"method": "exit"}]`):                             jsonrpc2.CodeInvalidRequest,
		framed(`{"id": "a", "method": 7}`):                         jsonrpc2.CodeInvalidRequest,
		framed(`{"id": {}, "method": "shutdown"}`):                 jsonrpc2.CodeInvalidRequest,
		framed(`{"id": 0, "method": "textDocument/hover"}`):        jsonrpc2.CodeInvalidParams,
		framed(`{"id": 0, "method": "textDocument/hover", "params": {"position": {"line": "1"}}}`): jsonrpc2.CodeInvalidParams,
		"content-length:24\nContent-Type: x\n\n" + `{"id": 0, "method": "?"}`:                      jsonrpc2.CodeMethodNotFound,
		framed(`{"id": 99, "result": 1}`):                                                          0,
		framed(`{"method": "$/cancelRequest", "params": 1}`):                                       0,
		framed(`{"method": "textDocument/didChange", "params": {"contentChanges": 1}}`):            0,
		framed(`{"method": "textDocument/didOpen", "params": null}`):                               0,
	} {
		if _, err := io.WriteString(e.toServer, raw); err != nil {
			t.Fatal(err)
		}
		if code != 0 {
			if m := e.await(func(m received) bool { return m.Error != nil }); m.Error.Code != code {
				t.Errorf("%.80q: got %v, want the error %d", raw, m.Error, code)
			}
		}
		e.expect(e.change("a.hql", "SELECT FROM;"), "syntax-error")
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	_, err := runHandler(withoutParams(func() { panic("broken") }), &message{Request: &jsonrpc2.Request{}})
	if err == nil || err.Code != jsonrpc2.CodeInternalError {
		t.Errorf("got %v", err)
	}
}

// The messages are all there before the server starts, so the test does not depend on timing.
func TestStaleWorkIsDropped(t *testing.T) {
	w, err := workspace.Open(workspace.Tree{}, workspace.Flags{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	s := newServer(w, Options{})
	silent, _ := io.Pipe()
	s.connect(t.Context(), silent, &out)
	for _, text := range []string{
		`{"id": 1, "method": "initialize", "params": {}}`,
		`{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:1", "version": 1, "text": "SELECT"}}}`,
		`{"id": 2, "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:1"}}}`,
		`{"method": "textDocument/didChange", "params": {"textDocument": {"uri": "untitled:1", "version": 2}, "contentChanges": [{"text": "SELECT 1"}]}}`,
		`{"method": "$/cancelRequest", "params": {"id": 2}}`,
	} {
		var request jsonrpc2.Request
		if err := json.Unmarshal([]byte(text), &request); err != nil {
			t.Fatal(err)
		}
		s.inbox <- &request
	}
	s.inbox <- nil
	s.serve()
	silent.Close()
	holds(t, "output", out.String(), `"version":2`, `!"version":1`, fmt.Sprint(codeRequestCancelled))
}

func TestHalfTypedTextsAndWildPositions(t *testing.T) {
	const query = "WITH r AS (SELECT id, `tags` FROM logs l) INSERT INTO t PARTITION (d) SELECT count(r.id), '😀' FROM (r JOIN ${db}.u) " +
		"LATERAL VIEW OUTER explode(tags) v AS a, b WHERE id IN (SELECT x FROM (SELECT 1 x) y) UNION ALL SELECT 1; set hive.map.aggr=true"
	e := start(t, "ddl.hql", logsDDL)
	random := rand.New(rand.NewPCG(1, 2))
	for name, wrap := range map[string]string{"a.hql": "%s", "a.sh": "hive -e '%s'", "a.py": "from pyhive import hive\nhive.connect().cursor().execute(\"%s\")"} {
		e.open(name, "")
		runes := []rune(query)
		for range 100 {
			from := random.IntN(len(runes))
			text := fmt.Sprintf(wrap, string(runes[:from])+"‸"+string(runes[min(from+random.IntN(150), len(runes)):]))
			before, after, _ := strings.Cut(text, "‸")
			e.change(name, before+after)
			for _, at := range []position{endOf(before), {random.IntN(4) - 1, random.IntN(300) - 10}} {
				params := e.about(name)
				params["position"], params["range"] = at, textRange{at, position{}}
				for _, method := range []string{"hover", "completion", "definition", "codeAction", "codeLens"} {
					if m := e.request("textDocument/"+method, params); m.Error != nil {
						t.Fatalf("%s at %v of %s: %v", method, at, text, m.Error)
					}
				}
			}
		}
	}
	holds(t, "other messages", fmt.Sprintf("%s", e.passed), "!a bug")
}
