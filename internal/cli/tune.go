package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/render/reelview"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/slots/tune"
	"dicetui/internal/text"
)

type tuneFlags struct {
	game                         gameFlag
	seed                         seedFlag
	rtp, hit, trigger, deviation targetFlag
	keep                         []string
}

func (a *app) tuneCommand() *cobra.Command {
	flags := tuneFlags{
		rtp:       targetFlag{unit: "%", least: 1, most: 1e6, expected: "a percentage of 1 or more, such as 96"},
		hit:       targetFlag{unit: "%", least: 0, most: 100, expected: "a percentage above 0 and up to 100, such as 30"},
		trigger:   targetFlag{least: 1, most: 1e12, expected: "a number of spins, 1 or more, such as 120 for 1 in 120"},
		deviation: targetFlag{least: 0, most: 1e12, expected: "a number of bets above 0, such as 6"},
	}
	command := &cobra.Command{
		Use:   "tune",
		Short: "Print a game with its strips changed, as little as possible, to meet some targets",
		Long: `Print a game with its strips changed, as little as possible, to meet some targets.

A figure without a target stays about as it is. Pays and rules never change.`,
		Example: `  dicetui tune --game night-market --rtp 94 > night-market-94.toml
  dicetui tune --game draft.toml --rtp 96 --hit 30 --trigger 120 --deviation 8 --keep wild > final.toml`,
		Args:              noGameArgument,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func([]string) error { return a.tune(flags) }),
	}
	flags.game.addTo(command)
	flags.seed.addTo(command)
	command.Flags().Var(&flags.rtp, "rtp", "the return to player, in percent")
	command.Flags().Var(&flags.hit, "hit", "the paid spin's hit rate, in percent")
	command.Flags().Var(&flags.trigger, "trigger", "free spins start 1 time in so many")
	command.Flags().Var(&flags.deviation, "deviation", "the standard deviation, in bets")
	command.Flags().StringSliceVar(&flags.keep, "keep", nil, "leave the counts and stacks of these `SYMBOLS` as they are")
	return command
}

func (f *tuneFlags) targets() tune.Figures {
	targets := tune.Figures{tune.Return: f.rtp.value / 100, tune.HitRate: f.hit.value / 100, tune.Deviation: f.deviation.value}
	if f.trigger.value > 0 {
		targets[tune.Trigger] = 1 / f.trigger.value
	}
	return targets
}

func (a *app) tune(flags tuneFlags) error {
	brief := tune.Brief{Targets: flags.targets()}
	if brief.Targets == (tune.Figures{}) {
		return usageError{errors.New("give a target: --rtp, --hit, --trigger or --deviation")}
	}
	source := flags.game.source()
	game, err := source.Load()
	if err != nil {
		return err
	}
	for _, name := range flags.keep {
		id, err := game.Vocabulary().Find(name)
		if err != nil {
			return fmt.Errorf("--keep: %w", err)
		}
		brief.Keep = append(brief.Keep, id)
	}
	ctx, stop := untilInterrupted()
	defer stop()
	seed, meter := flags.seed.value(), meter{output: a.err}
	result, err := tune.Tune(ctx, game, brief, seed, func(p tune.Progress) {
		meter.show(reelview.TuningProgress(&game.Rules, p))
	})
	meter.clear()
	if err != nil {
		return err
	}
	a.err.tell(reelview.TuningReport(a.err.Theme, game, result, seed, a.err.width)...)
	if result.Missed == nil {
		return gamefile.Write(a.Stdout, source.Opening(), result.Game)
	}
	missed := text.List(reelview.MissedTargets(brief, result), "or")
	if ctx.Err() != nil {
		return errors.New("stopped before it could " + missed)
	}
	return errors.New("found no strips that meet the whole brief: the nearest do not " + missed + "; " + reelview.TuningAdvice(brief, result))
}

// targetFlag is a number above 0, or 0 if it is not given.
type targetFlag struct {
	value, least, most float64
	unit, expected     string
}

func (f *targetFlag) Set(typed string) error {
	value, err := strconv.ParseFloat(strings.TrimSuffix(typed, f.unit), 64)
	if err != nil || math.IsNaN(value) || value <= 0 || value < f.least || value > f.most {
		return errors.New("expected " + f.expected)
	}
	f.value = value
	return nil
}

func (*targetFlag) String() string { return "" }
func (*targetFlag) Type() string   { return "N" }
