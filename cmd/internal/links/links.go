// Package links follows symbolic links within a tree of files.
package links

import (
	"errors"
	"path"
	"strings"
)

// maxLinks is the number of links in one path at which Linux, too, gives up.
const maxLinks = 40

// ErrOutside means that a link is absolute or climbs above the root.
var ErrOutside = errors.New("a symbolic link leads out of the repository")

// Resolve returns the path, free of links, that the slash path name stands for.
// target returns the text of the link at a path, or "" for any other file.
func Resolve(name string, target func(string) (string, error)) (string, error) {
	at, rest := ".", strings.Split(name, "/")
	for followed := 0; len(rest) > 0; {
		next := path.Join(at, rest[0])
		if next == ".." {
			return "", ErrOutside
		}
		link, err := target(next)
		switch {
		case err != nil:
			return "", err
		case link == "":
			at, rest = next, rest[1:]
		case path.IsAbs(link):
			return "", ErrOutside
		case followed == maxLinks:
			return "", errors.New("too many symbolic links")
		default:
			followed, rest = followed+1, append(strings.Split(link, "/"), rest[1:]...)
		}
	}
	return at, nil
}
