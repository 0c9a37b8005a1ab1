package lsp

import (
	"net/url"
	"time"

	"hadvise/advisor"
	"hadvise/cmd/internal/workspace"
	"hadvise/sqlsets/source"
)

// document is an open buffer.
type document struct {
	documentID
	*textPositions
	// path is absolute. A scratch buffer, which is no file, has one that is made up.
	path    string
	scratch bool

	// analysis is nil when it is out of date. withOptions is the same analysis with each finding's options, and is nil
	// until a fix is asked for.
	analysis, withOptions *workspace.Analysis
	due                   urgency
	// published are the diagnostics that the editor has, and publishedFor is their text.
	published    []diagnostic
	publishedFor *textPositions
}

// resultIn returns the buffer's own result, or nil.
func resultIn(analysis *workspace.Analysis) *advisor.Result {
	if len(analysis.Results) == 0 {
		return nil
	}
	return analysis.Results[0]
}

// resultFor returns a buffer and its result. The result is nil unless the buffer is open and holds HiveQL.
func (s *server) resultFor(id documentID) (*document, *advisor.Result) {
	d := s.documents[id.URI]
	if d == nil {
		return nil, nil
	}
	return d, resultIn(s.analysisOf(d))
}

func (s *server) didOpen(params didOpenParams) {
	opened := params.TextDocument
	if opened.URI == "" {
		return
	}
	path, isFile := pathOf(opened.URI)
	if !isFile {
		path = s.editor.Abs(url.QueryEscape(opened.URI) + extensionOf(opened.LanguageID))
	}
	d := &document{documentID: opened.documentID, path: path, scratch: !isFile}
	s.documents[d.URI], s.mustCheckDisk = d, true
	s.setText(d, newTextPositions(opened.Text))
}

// extensionOf returns the extension for a scratch buffer in a language, which tells the workspace how to read it.
func extensionOf(language string) string {
	switch language {
	case "hive", "hiveql", "hql", "hive-sql":
		return ".hql"
	case "sh", "bash", "zsh", "shellscript":
		return ".sh"
	case "python":
		return ".py"
	}
	return ".sql"
}

func (s *server) didChange(params didChangeParams) {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return
	}
	text := d.textPositions
	for _, change := range params.ContentChanges {
		switch {
		case change.Text == nil:
		case change.Range == nil:
			text = newTextPositions(*change.Text)
		default:
			text = newTextPositions(text.Apply(text.Whole(), []source.Edit{source.Replace(text.spanOf(*change.Range), *change.Text)}))
		}
	}
	d.Version = params.TextDocument.Version
	s.setText(d, text)
}

func (s *server) setText(d *document, text *textPositions) {
	s.editor.Set(d.path, &workspace.Buffer{Text: text.Text, Scratch: d.scratch})
	s.outdateAll(afterPause)
	d.textPositions, d.due, s.pauseEnds = text, atOnce, time.Now().Add(typingPause)
}

func (s *server) didSave(params documentParams) {
	s.touch(params.TextDocument.URI)
	if d := s.documents[params.TextDocument.URI]; d != nil {
		d.due = atOnce
	}
}

func (s *server) didChangeWatchedFiles(params watchedFilesParams) {
	for _, change := range params.Changes {
		s.touch(change.URI)
	}
}

func (s *server) touch(uri string) {
	if path, isFile := pathOf(uri); isFile {
		s.editor.Touch(path)
		s.mustCheckDisk = true
	}
}

func (s *server) didClose(params documentParams) {
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return
	}
	delete(s.documents, d.URI)
	s.editor.Set(d.path, nil)
	s.outdateAll(afterPause)
	s.notify("textDocument/publishDiagnostics", publishDiagnosticsParams{URI: d.URI, Diagnostics: []diagnostic{}})
}
