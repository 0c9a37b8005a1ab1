// Package host describes the HiveQL in host files: shell scripts, Python programs, workflows and templates that hold
// or run it. Each subpackage reads one language. Nothing in a host file is ever executed.
//
// A reader builds each Text from pieces that remember where they were written. So a finding in the text that Hive
// gets can be shown in the host file, and a fix can be written back with the right escapes. A value that only a
// run knows, such as today's date, is a hole.
package host

import "hadvise/sqlsets/source"

// Language is one kind of host.
type Language struct {
	// Opens reports whether a walk through a folder should open a file with this base name. Scripts, such as .sql
	// files, are opened anyway. It may be nil.
	Opens func(base string) bool
	// Read is offered every file that is opened or named, and reports false for a file in another language. Most files
	// hold no HiveQL, so it must be quick to return nothing for those.
	Read func(File) (Reading, bool)
}

// File is a file that may be a host. Its text may be newer than the Project's, as it is during --fix.
type File struct {
	*source.File
	// Name is its slash-separated path in the Project.
	Name    string
	Project *Project
}

// At returns a place in the file.
func (f File) At(start, end int) source.Location {
	return source.Location{File: f.File, Span: source.Span{Start: start, End: end}}
}

// Reading is what a host holds. Its spans are in the host.
type Reading struct {
	Calls   []Call
	Skipped []Skip
	// Comments are those of the host's own comments that hold the word "hadvise".
	Comments []Comment
	// Secrets are the passwords that only the language's reader can tell, such as the word after beeline's -p.
	Secrets []source.Span
	// Foreign has the texts that go to other engines. A fix must not change what Hive shares with them.
	Foreign []Call
	// ByHand, if set, tells the user how to make a change that --fix cannot write into the host.
	ByHand string
	// Defines, if set, is the DDL that the project gets in place of the DDL in the calls. It is not checked.
	Defines string
	// Template marks a file that is itself a script, such as a dbt model, and whose calls are its renderings.
	// It is counted and fixed as any other script is.
	Template bool
}

// Add appends another reading of a part of the same host.
func (r *Reading) Add(other Reading) {
	r.Calls, r.Skipped = append(r.Calls, other.Calls...), append(r.Skipped, other.Skipped...)
	r.Comments, r.Secrets = append(r.Comments, other.Comments...), append(r.Secrets, other.Secrets...)
	r.Foreign = append(r.Foreign, other.Foreign...)
}

// Call is one session of Hive. It runs either Text or Script. Calls may repeat each other or share text, as the
// rounds of a loop do. The advisor still lists each statement and finding once.
type Call struct {
	// At is the command, task or action. Text that another file holds is shown there.
	At source.Span
	// Text is checked as a part of the host.
	Text Text
	// Script is the Name of a file of the project, as Project.Find gives it. That file is checked
	// once for each distinct call, and its findings are its own.
	Script string
	// Init holds the Names of the files that run first.
	Init []string
	// Hivevar also fills the Jinja in a Script: "params.day" is the value of {{ params.day }}.
	Hiveconf, Hivevar []Assignment
	// Guessed marks a Text that may differ from what any real run builds, as when it has one round of a loop of
	// unknown length. A statement in it that does not parse is then not an error.
	Guessed bool
	// Database is the one that the session starts in, or empty.
	Database Text
}

// Assignment gives a setting or a variable its value.
type Assignment struct {
	Name  string
	Value Text
}

// Skip is something that looks like HiveQL, and could not be read.
type Skip struct {
	Span source.Span
	// Reason gives the cause and, after a semicolon, the next step if there is one. Reports print it inside
	// a sentence, so it has no capital and no full stop. It never quotes the host, which may hold secrets.
	Reason string
}

// The reasons for a Skip that several languages share.
const (
	ReasonUnknownText = "only a run knows the text that Hive gets; put it in a script to have it checked"
	ReasonTooLong     = "the text grows past hadvise's limit; split it into several calls"
)

// Comment is a comment in the host's own language.
type Comment struct {
	// Span includes the markers: # or <!-- -->.
	Span source.Span
	// Covers is the host's statement that follows the comment, or on whose lines the comment stands. An ignore comment
	// holds for the HiveQL that is written or run there.
	Covers source.Span
}
