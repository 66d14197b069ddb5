package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/slots/gamefile"
)

func (a *app) gameCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "game [" + strings.Join(gamefile.BuiltInNames(), " | ") + " | FILE]",
		Short: "Print a built-in game, to start your own from, or any game with its strips written out",
		Example: `  dicetui game > mine.toml
  dicetui game night-market > mine.toml    with free spins and multiplier wilds
  dicetui game windfall > mine.toml        with cascades; skyline has drawn heights
  dicetui game counts.toml                 with its tables of counts laid out
  dicetui rtp --game mine.toml --watch`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(gamefile.BuiltInNames(), cobra.ShellCompDirectiveDefault),
		RunE:              a.action(a.game),
	}
}

func (a *app) game(args []string) error {
	name := gamefile.BuiltInNames()[0]
	if len(args) > 0 {
		name = args[0]
	}
	// A built-in game comes first, since "game NAME > NAME" makes an empty file of that name.
	if file, found := gamefile.BuiltInFile(name); found {
		_, err := a.Stdout.Write(file)
		return err
	}
	if _, err := os.Stat(name); err != nil && filepath.Ext(name) == "" {
		return usageError{fmt.Errorf("unknown game %q; %s", name, gamefile.BuiltInHint(name))}
	}
	source := gamefile.NewSource(name)
	game, err := source.Load()
	if err != nil {
		return err
	}
	return gamefile.Write(a.Stdout, source.Opening(), game)
}
