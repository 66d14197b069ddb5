package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/muesli/termenv"
	"github.com/spf13/cobra"

	"dicetui/internal/random"
	"dicetui/internal/render/reelview"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
	"dicetui/internal/slots/gamefile"
	"dicetui/internal/text"
)

type rtpFlags struct {
	json, csv, watch bool
	game             gameFlag
	seed             seedFlag
	simulate         countFlag
}

func (a *app) rtpCommand() *cobra.Command {
	flags := rtpFlags{simulate: countFlag{least: 1}}
	command := &cobra.Command{
		Use:   "rtp",
		Short: "Compute a game's exact return to player, hit rate and spread of wins",
		Example: `  dicetui rtp
  dicetui rtp --game night-market --simulate 1e8 --seed 1
  dicetui rtp --game mine.toml --watch
  dicetui rtp --game mine.toml --csv > sheet.csv`,
		Args:              noGameArgument,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              a.action(func([]string) error { return a.rtp(flags) }),
	}
	addJSONFlag(command, &flags.json)
	flags.game.addTo(command)
	flags.seed.addTo(command)
	command.Flags().BoolVar(&flags.csv, "csv", false, "print the tables as CSV")
	command.Flags().BoolVar(&flags.watch, "watch", false, "answer again whenever the game's files are saved")
	command.Flags().Var(&flags.simulate, "simulate", "also play this many rounds, on all cores, and compare")
	return command
}

func (a *app) rtp(flags rtpFlags) error {
	source := flags.game.source()
	switch {
	case flags.json && flags.csv:
		return usageError{errors.New("give --json or --csv, not both")}
	case flags.watch && source.IsBuiltIn():
		return usageError{errors.New(`--watch needs a file, as in --game mine.toml; "dicetui game" prints one to start from`)}
	case flags.watch:
		return a.watchGame(source, flags, time.Tick(gamefile.PollInterval))
	}
	game, err := source.Load()
	if err != nil {
		return err
	}
	return a.printStudy(a.study(game, flags), flags)
}

// study is all that rtp finds out about a game.
type study struct {
	game        *slots.Game
	sheet       analysis.Sheet
	rounds      analysis.Rounds
	figures     []reelview.Statement
	warnings    []string
	simulation  *analysis.Simulation // nil without --simulate
	interrupted bool
}

func (a *app) study(game *slots.Game, flags rtpFlags) study {
	s := study{game: game, sheet: analysis.SheetOf(game)}
	s.rounds = analysis.RoundsOf(s.sheet)
	s.figures = reelview.Statements(a.out.Theme, game, s.sheet, &s.rounds)
	s.warnings = s.sheet.Warnings(s.rounds.RTP)
	if flags.simulate.n > 0 {
		s.simulation = new(a.simulate(game, flags.seed.value(), flags.simulate.n))
		s.interrupted = s.simulation.Rounds < flags.simulate.n
	}
	return s
}

// printStudy puts the warnings last, where a long sheet cannot scroll them away.
func (a *app) printStudy(s study, flags rtpFlags) (err error) {
	switch {
	case flags.json:
		err = jsonLines(a.Stdout).Encode(newRTPJSON(s))
	case flags.csv:
		err = writeStudyCSV(a.Stdout, s)
	default:
		lines := reelview.SheetReport(a.out.Theme, s.game, s.sheet, &s.rounds, a.out.width)
		if s.simulation != nil {
			lines = append(lines, reelview.SimulationReport(a.out.Theme, &s.game.Rules, s.figures, *s.simulation, s.rounds.Return)...)
		}
		err = a.out.print(lines...)
	}
	for _, warning := range s.warnings {
		a.warn(warning)
	}
	if s.interrupted {
		a.warn(fmt.Sprintf("stopped after %s of %s", text.Grouped(s.simulation.Rounds), text.Count(flags.simulate.n, reelview.RoundNoun(&s.game.Rules))))
	}
	return err
}

// watchGame prints a game's sheet now, and again at the tick after each save.
func (a *app) watchGame(source *gamefile.Source, flags rtpFlags, ticks <-chan time.Time) error {
	if _, err := os.Stat(flags.game.name); errors.Is(err, fs.ErrNotExist) {
		_, err = source.Load() // it words the error
		return err
	}
	var last *study
	for {
		game, err := source.Load()
		if err != nil {
			a.report("", err)
		} else {
			now := a.study(game, flags)
			if err := a.printWatched(last, now, flags); err != nil || now.interrupted {
				return err
			}
			last = &now
		}
		a.err.tell(a.err.Muted.Draw("Watching " + text.Clean(flags.game.name) + "; ctrl+c ends."))
		if !waitForSave(source, ticks) {
			return nil
		}
	}
}

// printWatched ends with the headline figures, where they stay in view.
func (a *app) printWatched(last *study, now study, flags rtpFlags) error {
	var before []reelview.Statement
	if last != nil {
		before = reelview.Watched(&last.game.Rules, last.figures)
	}
	if last != nil && !flags.json {
		_ = a.out.print() // a failure shows in what follows
	}
	if err := a.printStudy(now, flags); err != nil {
		return err
	}
	out := a.out
	if flags.json || flags.csv {
		out = a.err
	}
	title := out.Heading.Draw(now.game.Name) + " · " + time.Now().Format(time.TimeOnly)
	return out.print(append([]string{"", title}, reelview.BeforeAndAfter(out.Theme, before, reelview.Watched(&now.game.Rules, now.figures), out.width)...)...)
}

func waitForSave(source *gamefile.Source, ticks <-chan time.Time) bool {
	for range ticks {
		if source.Changed() {
			return true
		}
	}
	return false
}

// simulate plays until it is done or interrupted.
func (a *app) simulate(game *slots.Game, seed random.Seed, rounds int64) analysis.Simulation {
	ctx, stop := untilInterrupted()
	defer stop()
	if !a.err.isTerminal {
		return analysis.Simulate(ctx, game, seed, rounds, func(int64) {})
	}
	meter := meter{output: a.err}
	defer meter.clear()
	bar := progress.New(progress.WithWidth(35), progress.WithColorProfile(termenv.Ascii))
	return analysis.Simulate(ctx, game, seed, rounds, func(done int64) {
		meter.show(a.err.Bar.Draw(bar.ViewAs(float64(done)/float64(rounds))) + "  " + text.Count(done, reelview.RoundNoun(&game.Rules)))
	})
}
