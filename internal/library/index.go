package library

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"dicetui/internal/parser"
	"dicetui/internal/text"
	"dicetui/internal/watch"
)

// MaxFiles is the most files that a library may have.
const MaxFiles = 20_000

//go:embed systems/*.dice
var systems embed.FS

// origin is where a file was found. The lower wins.
type origin uint8

const (
	fromPath origin = iota
	fromFolder
	builtIn
)

// index is the files of a library at one moment.
type index struct {
	files   []*file            // those that win come first
	byName  map[string][]*file // in the same order
	faults  []Fault            // of folders
	roots   []root             // the paths that were given, and could be listed
	refusal *Fault             // of a folder with too many files

	watcher    watch.Watcher // of the folders, and from the first poll of the files too
	watchFiles sync.Once

	catalog     *Catalog // of all the files
	makeCatalog sync.Once
}

// root is a path, and where its files are in the index.
type root struct {
	path       string
	start, end int
}

func checkPath(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Fault{Path: path, Message: causeOf(err)}
	case !info.IsDir() && formatOf(path) == nil:
		return Fault{Path: path, Message: "only folders, and .dice, .md, .csv, .tsv and .txt files, can be read"}
	}
	return nil
}

// causeOf returns an error's message without the path, which a Fault has already.
func causeOf(err error) string {
	if failed, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return failed.Err.Error()
	}
	return err.Error()
}

// scan lists the files, and opens none of them.
func (l *Library) scan() *index {
	s := scanner{library: l, index: &index{}, folders: map[string]bool{}}
	for _, path := range l.options.Paths {
		s.addRoot(path, fromPath)
	}
	if l.options.Folder != "" {
		s.addRoot(l.options.Folder, fromFolder)
	}
	s.origin = builtIn
	embedded, _ := systems.ReadDir("systems") // it is there, or this would not compile
	for _, system := range embedded {
		s.addFile(system.Name(), "")
	}
	s.groupByName()
	return s.index
}

func (x *index) groupByName() {
	x.byName = make(map[string][]*file, len(x.files))
	for _, f := range x.files {
		x.byName[f.key] = append(x.byName[f.key], f)
	}
}

type scanner struct {
	*index
	library *Library
	origin  origin
	folders map[string]bool // those that were listed, without symbolic links
}

func (s *scanner) addRoot(path string, from origin) {
	s.origin = from
	start, wasListed := len(s.files), s.folders[realPath(path)]
	stamp := watch.Stat(path)
	s.watcher.Add(stamp)
	switch {
	case errors.Is(stamp.Err, fs.ErrNotExist) && from == fromFolder:
	case stamp.Err != nil:
		s.faults = append(s.faults, Fault{Path: path, Message: causeOf(stamp.Err)})
	case stamp.Info.IsDir():
		s.addFolder(filepath.Clean(path), realPath(path), "")
	default:
		s.addFile(path, "")
	}
	if len(s.files) > MaxFiles {
		s.files = s.files[:start]
		s.refusal = &Fault{Path: path, Message: fmt.Sprintf("a library is limited to %s files, so this is left out; name only the folders that have tables", text.Grouped(MaxFiles))}
		s.faults = append(s.faults, *s.refusal)
	} else if from == fromPath && stamp.Err == nil && !wasListed {
		s.roots = append(s.roots, root{path, start, len(s.files)})
	}
	slices.SortFunc(s.files[start:], func(a, b *file) int { return strings.Compare(a.path, b.path) })
}

// realPath returns the one name that a file has, however it was reached.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// addFolder follows symbolic links, and lists each folder once, which ends any loop.
func (s *scanner) addFolder(path, resolved, below string) {
	if s.folders[resolved] {
		return
	}
	s.folders[resolved] = true
	s.watcher.Add(watch.Stat(path))
	children, err := os.ReadDir(path)
	if err != nil {
		s.faults = append(s.faults, Fault{Path: path, Message: causeOf(err)})
	}
	prefix := strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator)
	shown := text.Clean(strings.TrimPrefix(below, "/"))
	for _, child := range children {
		name := child.Name()
		if child.Type() == fs.ModeSymlink && !isHidden(name) { // what it leads to may come later
			s.watcher.Add(watch.Stat(prefix + name))
		}
		switch {
		case len(s.files) > MaxFiles:
			return
		case isHidden(name):
		case child.IsDir():
			s.addFolder(prefix+name, filepath.Join(resolved, name), below+"/"+name)
		case !child.Type().IsRegular() && isFolder(prefix+name):
			s.addFolder(prefix+name, realPath(prefix+name), below+"/"+name)
		default:
			if f := s.addFile(prefix+name, shown); f != nil {
				f.isUnlisted = isAboutItsFolder(f)
			}
		}
	}
}

// isHidden counts the lock file that Excel keeps beside an open sheet.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// addFile adds a file if it is of a kind that is read.
func (s *scanner) addFile(path, folder string) *file {
	base := filepath.Base(path)
	format := formatOf(base)
	if format == nil {
		return nil
	}
	name := nameFrom(strings.TrimSuffix(base, filepath.Ext(base)))
	f := &file{library: s.library, path: path, folder: folder, name: name, key: text.Fold(name), origin: s.origin, format: format}
	s.files = append(s.files, f)
	return f
}

// isAboutItsFolder finds the files that come with a download, and are no tables.
func isAboutItsFolder(f *file) bool {
	switch f.key {
	case "readme", "read_me", "license", "licence", "license_mit", "license_apache", "copying", "ofl", "changelog":
		return f.format != &diceFormat
	case "requirements", "requirements_dev", "robots", "cmakelists":
		return f.format == &textFormat
	}
	return false
}

// nameFrom makes a name of a file's name or a heading: "Wild Magic" gives wild_magic.
func nameFrom(title string) string {
	var name strings.Builder
	name.Grow(len(title))
	isApart := false
	for _, r := range norm.NFC.String(title) {
		if !parser.IsNamePart(r) || isPartOfEmoji(r) {
			isApart = name.Len() > 0
			continue
		}
		if isApart {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(r))
		isApart = false
	}
	return name.String()
}

// isPartOfEmoji finds the marks that a name could have, but nobody could see or type.
func isPartOfEmoji(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Variation_Selector, unicode.Me)
}
