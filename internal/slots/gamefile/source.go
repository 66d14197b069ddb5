package gamefile

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"dicetui/internal/slots"
	"dicetui/internal/text"
	"dicetui/internal/watch"
)

//go:embed games/*.toml
var builtInFiles embed.FS

// BuiltInNames returns the names of the built-in games, the default first.
func BuiltInNames() []string { return []string{"sunken-crown", "night-market", "windfall", "skyline"} }

// BuiltInFile returns the file of a built-in game. Its title is as good as its name.
func BuiltInFile(name string) (data []byte, found bool) {
	data, err := builtInFiles.ReadFile("games/" + strings.Join(strings.Fields(text.Fold(name)), "-") + ".toml")
	return data, err == nil
}

// BuiltIn returns the default game.
func BuiltIn() *slots.Game { return BuiltInNamed(BuiltInNames()[0]) }

// BuiltIns returns the built-in games, in the order of BuiltInNames.
func BuiltIns() (games []*slots.Game) {
	for _, name := range BuiltInNames() {
		games = append(games, BuiltInNamed(name))
	}
	return games
}

// BuiltInNamed returns the built-in game that has one of BuiltInNames.
func BuiltInNamed(name string) *slots.Game {
	data, _ := BuiltInFile(name)
	game, err := Parse(name, data)
	if err != nil {
		panic(err) // it is compiled in, and tested
	}
	return game
}

// BuiltInHint helps someone whose name for a game is not that of a built-in one.
func BuiltInHint(name string) string {
	if closest, found := text.Closest(name, BuiltInNames()); found {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return "the built-in games are " + text.List(BuiltInNames(), "and")
}

// FileError is a fault in a game file or a strips file.
type FileError struct {
	File  string
	Line  int // 0 if the fault is on no one line
	Cause error
}

func (e *FileError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Cause)
	}
	return fmt.Sprintf("%s: line %d: %v", e.File, e.Line, e.Cause)
}

func (e *FileError) Unwrap() error { return e.Cause }

// PollInterval is how often to ask a Source whether it has changed.
const PollInterval = 200 * time.Millisecond

// Source is where a game comes from. It can tell when the game's file, or one
// of its strips files, has been saved. It serves one goroutine at a time.
type Source struct {
	name      string
	isBuiltIn bool
	opening   string        // the comments above the first key, at the last Load
	watcher   watch.Watcher // of the files of the last Load
}

// NewSource returns the source of the game with a name: the path of a file or,
// if there is no such file, the name of a built-in game. "" is the default game.
func NewSource(name string) *Source {
	if name == "" {
		return &Source{name: BuiltInNames()[0], isBuiltIn: true}
	}
	_, isBuiltIn := BuiltInFile(name)
	info, err := os.Stat(name)
	return &Source{name: name, isBuiltIn: isBuiltIn && (err != nil || info.IsDir())}
}

// IsBuiltIn reports whether the game has no file that could change.
func (s *Source) IsBuiltIn() bool { return s.isBuiltIn }

// Load reads the game as it is now. Its error is always a *FileError.
func (s *Source) Load() (*slots.Game, error) {
	if s.isBuiltIn {
		return BuiltInNamed(s.name), nil
	}
	s.watcher = watch.Watcher{}
	data, err := s.read(s.name)
	switch extension := filepath.Ext(s.name); {
	case errors.Is(err, fs.ErrNotExist) && extension == "" && filepath.Base(s.name) == s.name:
		return nil, &FileError{File: s.name, Cause: fmt.Errorf("%w; %s", err, BuiltInHint(s.name))}
	case err != nil:
		return nil, &FileError{File: s.name, Cause: err}
	case strings.EqualFold(extension, ".csv"):
		return nil, &FileError{File: s.name, Cause: fmt.Errorf("this holds strips, not a game; name it in a game file, as reels = %q", filepath.Base(s.name))}
	}
	s.opening = string(openingComments.Find(data))
	return parse(s.name, data, s.read)
}

var openingComments = regexp.MustCompile(`^(\s*#.*\n)*`)

// Opening returns the comments at the top of the file, which may credit its author.
func (s *Source) Opening() string { return s.opening }

func (s *Source) read(path string) ([]byte, error) {
	s.watcher.Add(watch.Stat(path))
	return readFile(path)
}

// Changed reports whether any file of the last Load has been saved since.
func (s *Source) Changed() bool { return s.watcher.Changed() }

// maxFile is the most bytes in a game file or a strips file.
const maxFile = 1 << 20

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	return ReadText(file)
}

func withoutPath(err error) error {
	if pathError, hasPath := errors.AsType[*fs.PathError](err); hasPath {
		return pathError.Err
	}
	return err
}

// ReadText reads a game file, strips or a grid.
func ReadText(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFile+1))
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case len(data) > maxFile:
		return nil, errors.New("a file is limited to 1 MB")
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("this is a workbook or an archive, not text; save strips as CSV")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return nil, errors.New("this file is compressed; unpack it first")
	}
	source, faultyLine := text.Decode(data)
	if faultyLine > 0 {
		return nil, fmt.Errorf("line %d: %w", faultyLine, text.ErrNotText)
	}
	return []byte(source), nil
}
