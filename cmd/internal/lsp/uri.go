package lsp

import (
	"net/url"
	"path/filepath"
	"strings"

	"hadvise/sqlsets/source"
)

// pathOf returns the absolute path that a file: URI names.
func pathOf(uri string) (path string, isFile bool) {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || len(parsed.Path) < len("/x") {
		return "", false
	}
	path = parsed.Path
	switch {
	case parsed.Host != "" && parsed.Host != "localhost":
		path = "//" + parsed.Host + path
	case filepath.VolumeName(path[1:]) != "":
		path = strings.ToUpper(path[1:2]) + path[2:] // /c:/etl on Windows
	}
	return filepath.Clean(path), true
}

func uriOf(path string) string {
	path = filepath.ToSlash(path)
	if share, isShare := strings.CutPrefix(path, "//"); isShare {
		host, rest, _ := strings.Cut(share, "/")
		return (&url.URL{Scheme: "file", Host: host, Path: "/" + rest}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()
}

// uriOfPath returns the URI of a path in a result. For an open buffer it keeps the editor's spelling.
func (s *server) uriOfPath(path string) (uri string, open bool) {
	path = s.editor.Abs(path)
	for _, d := range s.documents {
		if d.path == path {
			return d.URI, true
		}
	}
	return uriOf(path), false
}

func (s *server) locationOf(at source.Location) location {
	uri, open := s.uriOfPath(at.File.Path)
	text := at.File.Text
	if rest, marked := strings.CutPrefix(text, source.BOM); marked && !open { // An editor hides the mark of a file that it opens.
		text, at.Span = rest, source.Span{Start: max(at.Span.Start-len(source.BOM), 0), End: max(at.Span.End-len(source.BOM), 0)}
	}
	return location{uri, newTextPositions(text).rangeOf(at.Span)}
}
