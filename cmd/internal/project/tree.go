package project

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"hadvise/advisor/estimate"
)

// Tree is where a project's files come from. The zero value is the disk.
type Tree struct {
	// FS, when set, stands in for the folder Root, an absolute path, and nothing outside it is
	// read unless a flag names it.
	FS   fs.FS
	Root string
	// Open lets the disk supply what lies outside Root.
	Open bool
}

var errOutside = errors.New("it lies outside the repository")

// within returns the slash-separated path of an absolute path below a folder.
func within(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// visit calls onDisk or inFS, whichever suits the tree, on an absolute path.
func visit[T any](t Tree, path string, onDisk func(string) (T, error), inFS func(fs.FS, string) (T, error)) (result T, err error) {
	if t.FS == nil {
		result, err = onDisk(path)
	} else if name, ok := within(t.Root, path); ok {
		result, err = inFS(t.FS, name)
	} else if t.Open {
		result, err = onDisk(path)
	} else {
		err = errOutside
	}
	return result, cause(err)
}

// cause drops the operation and the absolute path from an error, since callers name the file as the user did.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

func (t Tree) stat(path string) (fs.FileInfo, error) { return visit(t, path, os.Stat, fs.Stat) }

func (t Tree) readDir(path string) ([]fs.DirEntry, error) {
	return visit(t, path, os.ReadDir, fs.ReadDir)
}

// readHead returns a file's bytes, and stops one past limit.
func (t Tree) readHead(path string, limit int64) ([]byte, error) {
	file, err := visit(t, path, func(path string) (fs.File, error) { return os.Open(path) }, fs.FS.Open)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	return data.Bytes(), cause(err)
}

// read returns a file's bytes, or an error if there are more than limit.
func (t Tree) read(path string, limit int64) ([]byte, error) {
	data, err := t.readHead(path, limit)
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("it is larger than the limit of %s", estimate.Size(limit))
	}
	return data, err
}

// forFlag returns the tree from which to read a file that the user named on the command line.
func (t Tree) forFlag(path string) Tree {
	if _, inside := within(t.Root, path); !inside {
		return Tree{}
	}
	return t
}
