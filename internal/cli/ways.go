package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/text"
)

type waysFlags struct {
	json, free bool
	scatters   countFlag
	game       gameFlag
	counts     typedFlag
}

func (a *app) waysCommand() *cobra.Command {
	flags := waysFlags{scatters: countFlag{least: 1}}
	command := &cobra.Command{
		Use:   "ways ['ROW / ROW / ROW' | [SYMBOL] COUNTS]",
		Short: "Count the ways on a grid, and show what one more wild would do",
		Long: `Count the ways on a grid, and show what one more wild would do.

Separate the rows with "/" or line breaks, and the symbols with commas or spaces.
Write "." under a reel that is shorter than the others.
Give a wild its multiplier as in wild×3, wildx3 or wild*3.
Counts in place of a grid, as in 2,1,2,1,1 or fish 2,1,2,1,1, make up such a grid.
With no grid and no --counts, read the grid from standard input.`,
		Example: `  dicetui ways 'fish bell fish K A / fish fish wild fish Q / A K Q bell fish'
  dicetui ways --counts 1,1,2,0,1
  dicetui ways --game night-market --free 'tea A K Q J / A wildx3 tea J Q / K Q J A A'`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func(args []string) error { return a.ways(flags, args) }),
	}
	addJSONFlag(command, &flags.json)
	flags.game.addTo(command)
	command.Flags().Var(&flags.counts, "counts", "explain one symbol with this count on each reel")
	command.Flags().BoolVar(&flags.free, "free", false, "score the grid as a free spin")
	command.Flags().Var(&flags.scatters, "scatters", "like --free, in a feature that this many scatters started")
	return command
}

func (a *app) ways(flags waysFlags, args []string) error {
	if flags.counts.given && len(args) > 0 {
		return usageError{errors.New("give a grid or --counts, not both")}
	}
	game, err := flags.game.load()
	if err != nil {
		return err
	}
	mode, err := flags.mode(&game.Rules)
	if err != nil {
		return err
	}
	if flags.counts.given {
		return a.waysOfCounts(&game.Rules, mode.Kind, flags)
	}
	typed, err := a.typedGrid(args)
	if err != nil {
		return err
	}
	whatIf, err := game.ParseWhatIf(typed, mode)
	if err != nil {
		return err
	}
	if flags.json {
		return jsonLines(a.Stdout).Encode(newSpinJSON(slots.SpinOf(whatIf.Board)))
	}
	return a.out.print(reelview.WaysReport(a.out.Theme, whatIf.Board, a.out.width)...)
}

// mode returns the mode to score a grid in.
func (f waysFlags) mode(rules *slots.Rules) (slots.Mode, error) {
	scatters := int(min(f.scatters.n, math.MaxInt32))
	switch {
	case !f.free && scatters == 0:
		return rules.LowestMode(slots.Paid), nil
	case rules.FreeSpins == nil:
		return slots.Mode{}, fmt.Errorf("%s has no free spins", rules.Name)
	case scatters == 0:
		return rules.LowestMode(slots.Free), nil
	case rules.FreeSpins.Spins.At(scatters) == 0:
		return slots.Mode{}, fmt.Errorf("--scatters: %s has no free spins for %s", rules.Name, text.Count(f.scatters.n, "scatter"))
	}
	mode := rules.LowestMode(slots.Free)
	mode.Multiplier = rules.FreeSpins.Multiplier(scatters)
	return mode, nil
}

func (a *app) typedGrid(args []string) (string, error) {
	if len(args) > 0 {
		return joinArguments(args), nil
	}
	if a.readsFromTerminal() {
		a.err.tell(a.err.Muted.Draw("Type the grid, a row on each line; ctrl+d ends."))
	}
	data, err := gamefile.ReadText(a.Stdin)
	if err != nil {
		return "", fmt.Errorf("standard input: %w", err)
	}
	return string(data), nil
}

func (a *app) waysOfCounts(rules *slots.Rules, kind slots.Kind, flags waysFlags) error {
	counts, err := rules.ParseCounts(flags.counts.text)
	if err != nil {
		return fmt.Errorf("--counts: %w", err)
	}
	if flags.json {
		return jsonLines(a.Stdout).Encode(newCountsJSON(counts, rules.Tallest()))
	}
	return a.out.print(reelview.CountsReport(a.out.Theme, rules, kind, counts, a.out.width)...)
}
