// Package cli is the command line: flags in, and text or JSON out.
package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/history"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// The exit statuses.
const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("already reported")

// usageError is a wrong use of commands or flags, rather than bad input.
type usageError struct{ error }

// app is one run of a command.
type app struct {
	System
	out, err output
	kept     *history.History // the rolls, the spins and the saved rolls
	started  bool             // the command line was accepted

	libraryPaths []string
	library      *library.Library // once started
}

// Run runs the command that args name, and returns the exit status.
func Run(args []string, system System) int {
	a := &app{
		System: system,
		out:    system.newOutput(system.Stdout),
		err:    system.newOutput(system.Stderr),
		kept:   history.New(filepath.Join(system.DataDir, "history.db")),
	}
	defer a.kept.Close()
	root := a.rootCommand()
	root.SetArgs(shieldNotation(root, args))
	command, err := root.ExecuteC()
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil, isClosedPipe(err):
		return exitSuccess
	case isUsage, !a.started:
		a.report("", err)
		a.err.tell(fmt.Sprintf("Run '%s --help' for usage.", command.CommandPath()))
		return exitUsage
	case !errors.Is(err, errReported):
		a.report("", err)
	}
	return exitFailure
}

// action marks where cobra's checks of usage end, and the command begins.
func (a *app) action(run func(args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		a.started = true
		if err := a.openLibrary(); err != nil {
			return err
		}
		return run(args)
	}
}

// report writes an error, after its place in the input if it has one.
func (a *app) report(place string, err error) {
	a.err.tell(a.err.Bad.Draw("dicetui:") + " " + place + text.Clean(err.Error()))
	if fault, inNotation := errors.AsType[*parser.Error](err); inNotation {
		for _, line := range diceview.Pointer(a.err.Theme, fault, max(a.err.width-2, 20)) {
			a.err.tell("  " + line)
		}
	}
	if errors.Is(err, resolve.ErrUnknown) && a.library != nil {
		for _, warning := range a.library.EmptyPaths() {
			a.warn(warning.Error())
		}
	}
}

func (a *app) warn(warning string) {
	a.err.tell(a.err.Warning.Draw("dicetui: warning:") + " " + text.Clean(warning))
}

// shieldNotation puts a space before arguments such as -2 and -1d20, so that
// they are not taken for flags.
func shieldNotation(root *cobra.Command, args []string) []string {
	shielded := append([]string{}, args...) // cobra would take nil for os.Args
	for i, arg := range args {
		if negativeTerm.MatchString(arg) && (i == 0 || !takesValue(root, args[i-1])) {
			shielded[i] = " " + arg
		}
	}
	return shielded
}

var negativeTerm = regexp.MustCompile(`(?i)^-([0-9({@. ]|d[0-9%f(]|[a-z]+\()`)

// takesValue reports whether arg is a flag of any command, and needs a value.
func takesValue(root *cobra.Command, arg string) bool {
	return slices.ContainsFunc(root.Commands(), func(command *cobra.Command) bool {
		flag := command.Flag(strings.TrimPrefix(arg, "--"))
		if len(arg) == len("-n") {
			flag = command.Flags().ShorthandLookup(arg[1:])
		}
		return strings.HasPrefix(arg, "-") && flag != nil && flag.NoOptDefVal == ""
	})
}

// joinArguments undoes shieldNotation, and joins with spaces.
func joinArguments(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg
		if strings.HasPrefix(arg, " -") {
			words[i] = arg[1:]
		}
	}
	return strings.Join(words, " ")
}
