package lsp

import (
	"path/filepath"

	"hadvise/cmd/internal/config"
)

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
