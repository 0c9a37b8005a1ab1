package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"hadvise/advisor/estimate"
)

// Tree is where a workspace's files come from. The zero value is the disk.
type Tree struct {
	// FS stands in for the folder Root, an absolute path.
	FS   fs.FS
	Root string
	// Committed marks the files of a git revision. None of them is ignored, and nothing outside
	// Root is read unless a flag names it.
	Committed bool

	// opened collects the absolute paths of the files that were asked for.
	opened *sync.Map
	// stamps, if not nil, notes how each file and folder stood on the disk when it was first looked at.
	stamps *stamps
}

// Dir is a folder on the disk. Unlike os.DirFS, it takes names that are not UTF-8.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), name) }

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) { return os.Open(d.path(name)) }

// Stat does not open the file, which for a pipe would wait for a writer.
func (d Dir) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.path(name)) }

// Lstat implements fs.ReadLinkFS.
func (d Dir) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.path(name)) }

// ReadLink implements fs.ReadLinkFS.
func (d Dir) ReadLink(name string) (string, error) { return os.Readlink(d.path(name)) }

// ReadDir implements fs.ReadDirFS.
func (d Dir) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.path(name)) }

// mount returns the tree ready for use, and the working folder.
func (t Tree) mount() (mounted Tree, workDir string, err error) {
	t.opened = &sync.Map{}
	if workDir, err = os.Getwd(); err == nil && t.FS != nil {
		workDir, err = filepath.EvalSymlinks(workDir) // as git names the root
	} else {
		t = t.onDiskOf(workDir)
	}
	return t, workDir, err
}

// onDiskOf returns the tree of the volume that holds a folder.
func (t Tree) onDiskOf(folder string) Tree {
	t.Root = filepath.VolumeName(folder) + string(filepath.Separator)
	t.FS = Dir(t.Root)
	return t
}

// forFlags returns the tree from which to read a file that the user named on the command line.
func (t Tree) forFlags() Tree {
	t.Committed = false
	return t
}

var errOutside = errors.New("it lies outside the repository")

// within returns the slash-separated path of an absolute path below a folder.
func within(folder, path string) (string, bool) {
	// Rel is slow, and nearly every path is the folder, a slash and a clean name.
	rest, starts := strings.CutPrefix(path, strings.TrimSuffix(folder, "/"))
	if name, below := strings.CutPrefix(rest, "/"); starts && below && strings.HasPrefix(folder, "/") && fs.ValidPath(name) {
		return name, true
	}
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// visit applies one of the fs package's functions to an absolute path.
func visit[T any](t Tree, path string, do func(fs.FS, string) (T, error)) (result T, err error) {
	t.stamps.note(path)
	switch name, inside := within(t.Root, path); {
	case inside:
		result, err = do(t.FS, name)
	case t.Committed:
		err = errOutside
	default:
		result, err = do(Dir(""), path)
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

func (t Tree) stat(path string) (fs.FileInfo, error) { return visit(t, path, fs.Stat) }

func (t Tree) exists(path string) bool {
	_, err := t.stat(path)
	return err == nil
}

// isRegular keeps out devices and pipes, which would never end, and links to folders, which may loop.
func (t Tree) isRegular(path string) bool {
	info, err := t.stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readHead returns a file's bytes, and stops one past limit.
func (t Tree) readHead(path string, limit int64) ([]byte, error) {
	var data bytes.Buffer
	err := t.readInto(&data, path, limit)
	return data.Bytes(), err
}

// buffers spare each of thousands of scripts a second copy of its bytes.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readText is readHead for a text.
func (t Tree) readText(path string, limit int64) (string, error) {
	data := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(data)
	data.Reset()
	err := t.readInto(data, path, limit)
	return data.String(), err
}

func (t Tree) readInto(data *bytes.Buffer, path string, limit int64) error {
	t.opened.Store(path, true)
	file, err := visit(t, path, fs.FS.Open)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	return cause(err)
}

// read returns a file's bytes, or an error if there are more than limit. It asks for the size
// first, since reaching a high limit could use up the memory.
func (t Tree) read(path string, limit int64) ([]byte, error) {
	info, err := t.stat(path)
	if errors.Is(err, fs.ErrNotExist) { // as for the config and the .gitignore of most folders
		t.opened.Store(path, true)
		return nil, err
	}
	if err != nil || info.Size() <= limit {
		if data, err := t.readHead(path, limit); int64(len(data)) <= limit {
			return data, err
		}
	}
	return nil, fmt.Errorf("it is larger than the limit of %s", estimate.Size(limit))
}

// ReadNamed returns a catalog that the user named on the command line.
func (t Tree) ReadNamed(path string) ([]byte, error) {
	t, workDir, err := t.mount()
	if err != nil {
		return nil, err
	}
	return t.forFlags().read(resolve(workDir, path), maxCatalogSize)
}
