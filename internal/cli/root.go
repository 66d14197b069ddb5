package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/text"
	"dicetui/internal/ui"
)

func init() { cobra.MousetrapHelpText = "" } // on Windows, a double click opens the screen

type screenFlags struct {
	game        gameFlag
	noAnimation bool
}

func (a *app) rootCommand() *cobra.Command {
	var screen screenFlags
	var roll rollFlags
	root := &cobra.Command{
		Use:   "dicetui [NOTATION...]",
		Short: "Roll dice, see their exact odds, and spin ways slots",
		Long: `Roll dice, see their exact odds, and spin ways slots.

With no arguments, dicetui opens its screen: a prompt for dice, the reels, and
your history. With notation, it is short for "dicetui roll".`,
		Example: `  dicetui                     open the screen; f1 shows its keys and the notation
  dicetui 4d6dl1              roll four d6 and drop the lowest
  dicetui undo                take the last line back
  dicetui odds 2d20kh+5 vs 15
  dicetui rtp --game mine.toml`,
		Version:                    version(),
		Args:                       cobra.ArbitraryArgs,
		ValidArgsFunction:          a.completeNotation,
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.RunE = a.action(func(args []string) error {
		if err := a.checkRootUsage(root, args); err != nil {
			return usageError{err}
		}
		if err := refuseFileName(args); err != nil {
			return err
		}
		if len(args) > 0 {
			return a.roll(roll, args)
		}
		return a.openScreen(screen, roll.seed)
	})
	roll.addTo(root)
	for _, name := range rollOnlyFlags {
		root.Flag(name).Hidden = true
	}
	screen.game.addTo(root)
	a.addLibraryFlag(root)
	root.Flags().BoolVar(&screen.noAnimation, "no-animation", false, "show each roll and spin at once")
	root.SetIn(a.Stdin)
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	root.SetVersionTemplate("dicetui {{.Version}}\n")
	root.AddCommand(a.rollCommand(), a.oddsCommand(), a.spinCommand(), a.waysCommand(),
		a.rtpCommand(), a.tuneCommand(), a.gameCommand(), a.historyCommand(), a.statsCommand(), a.savedCommand(), a.libraryCommand(), a.versionCommand())
	tightenDefaultCommands(root)
	return root
}

// tightenDefaultCommands makes wrong usage of cobra's own commands fail. Left
// alone, they print some help and succeed.
func tightenDefaultCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = func(_ *cobra.Command, topic []string) error {
			if _, unknown, _ := root.Find(topic); len(unknown) > 0 {
				return fmt.Errorf("there is no command %q", strings.Join(topic, " "))
			}
			return nil
		}
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Use = "completion bash|zsh|fish|powershell"
		completion.Long = `Print a script that completes commands, flags, saved rolls and the library.
Bash also needs the bash-completion package. To see how a shell loads its script,
run "dicetui completion SHELL --help".`
		completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
	}
}

// refuseFileName says how a file is used, where one stands in place of notation.
func refuseFileName(args []string) error {
	if _, err := parser.Parse(joinArguments(args)); err == nil || len(args) != 1 {
		return nil
	}
	switch file := args[0]; strings.ToLower(filepath.Ext(file)) {
	case ".toml":
		return fmt.Errorf("to play that game, write dicetui --game %s (a file is not dice)", file)
	case ".dice", ".md", ".csv", ".tsv", ".txt":
		return fmt.Errorf("to use its names, write dicetui --library %s, or to roll its lines, dicetui roll < %[1]s (a file is not dice)", file)
	}
	return nil
}

var rollOnlyFlags = []string{"json", "faces", "no-history"}

func (a *app) checkRootUsage(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		for _, name := range rollOnlyFlags {
			if root.Flag(name).Changed {
				return fmt.Errorf("--%s needs a command or notation, as in: dicetui roll --%[1]s", name)
			}
		}
		return nil
	}
	if root.Flag("game").Changed {
		return errors.New("--game is for the screen and for spin, ways and rtp, not for a roll")
	}
	isWord := args[0] != "" && strings.TrimFunc(args[0], unicode.IsLetter) == ""
	if _, err := parser.Parse(joinArguments(args)); err == nil || !isWord || args[0] == "d" || parser.IsInstruction(args[0]) {
		return nil
	}
	var commands []string
	for _, command := range root.Commands() {
		commands = append(commands, command.Name())
	}
	_, err := a.newSession(0).Read(joinArguments(args))
	fault, _ := errors.AsType[*parser.Error](err)
	if _, isTypo := text.Closest(args[0], commands); fault != nil && fault.Fixes != nil && !isTypo {
		return nil // rolling it prints the fix
	}
	if similar := root.SuggestionsFor(args[0]); len(similar) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %q?", args[0], similar[0])
	}
	return fmt.Errorf("%q is neither a command nor dice; dice look like 2d6+3, and a saved roll like '@%[1]s'", args[0])
}

func (a *app) openScreen(flags screenFlags, seed seedFlag) error {
	source := flags.game.source()
	game, err := source.Load()
	if err != nil {
		return err
	}
	if !a.out.isTerminal || !a.readsFromTerminal() {
		return errors.New(`the screen needs a terminal, and one that is not TERM=dumb; ` +
			`without one, use a command such as "dicetui roll 2d6" (see "dicetui --help")`)
	}
	player := a.newSession(seed.value())
	player.Game = game
	theme := render.NewTheme(max(a.out.Styling, render.Monochrome), a.out.Unicode)
	err = ui.Run(ui.Options{Session: player, Library: a.library, Theme: theme, Animate: !flags.noAnimation, Source: source}, a.Stdin, a.Stdout)
	return cmp.Or(a.closeHistory(), err)
}
