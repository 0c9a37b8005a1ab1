// Package docs lets the program print the rule pages that the manual publishes.
package docs

import "embed"

//go:embed rules/*.md
var pages embed.FS

// RulePage returns a rule's page, in Markdown, or "" for an unknown ID.
func RulePage(id string) string {
	page, _ := pages.ReadFile("rules/" + id + ".md")
	return string(page)
}
