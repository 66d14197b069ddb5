package cli

import (
	"context"

	"github.com/spf13/cobra"

	"dicetui/internal/history"
	"dicetui/internal/render/statsview"
	"dicetui/internal/stats"
	"dicetui/internal/text"
)

func (a *app) statsCommand() *cobra.Command {
	var flags filterFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "stats [TEXT...]",
		Short: "Say whether your dice were cursed",
		Long: `Compare the faces in your history with those of fair dice, and your spins with
their game's exact return. It counts what "dicetui history" would find.`,
		Example: `  dicetui stats --since 4h
  dicetui stats --since 7d attack
  dicetui stats --json`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.RunE = a.action(func(args []string) error {
		filter, err := flags.filter(args)
		if err != nil {
			return err
		}
		return a.stats(filter, asJSON)
	})
	addJSONFlag(command, &asJSON)
	flags.addTo(command)
	return command
}

func (a *app) stats(filter history.Filter, asJSON bool) error {
	if _, err := a.store(); err != nil {
		return err
	}
	report, err := stats.Of(context.Background(), a.kept, filter)
	if err != nil {
		return err
	}
	if !asJSON {
		return a.out.print(statsview.Draw(a.out.Theme, report, a.out.width)...)
	}
	if report.Damaged > 0 {
		a.warn("left out as damaged: " + text.Count(report.Damaged, "result"))
	}
	return jsonLines(a.Stdout).Encode(newStatsJSON(report))
}

type statsJSON struct {
	Rolls int64           `json:"rolls"`
	Dice  []dieStatsJSON  `json:"dice"`
	Spins []spinStatsJSON `json:"spins"`
}

type dieStatsJSON struct {
	Die      string          `json:"die"`
	Count    int64           `json:"count"`
	Mean     float64         `json:"mean"`
	Expected float64         `json:"expected"`
	AsLow    float64         `json:"p_low"`
	AsHigh   float64         `json:"p_high"`
	AsUneven *float64        `json:"p_uneven,omitempty"`
	Faces    []faceStatsJSON `json:"faces,omitempty"`
}

type faceStatsJSON struct {
	Value    float64 `json:"face"`
	Count    int64   `json:"count"`
	Expected float64 `json:"expected"`
}

type spinStatsJSON struct {
	Game        string    `json:"game"`
	Count       int64     `json:"count"`
	Bet         float64   `json:"bet"`
	Won         float64   `json:"won"`
	Return      float64   `json:"return"`
	RTP         *float64  `json:"rtp,omitempty"`
	LikelyRange []float64 `json:"likely_range,omitempty"`
	RangeExact  *bool     `json:"likely_range_exact,omitempty"` // only if it is false
}

func newStatsJSON(report stats.Report) statsJSON {
	object := statsJSON{Rolls: report.Rolls, Dice: []dieStatsJSON{}, Spins: []spinStatsJSON{}}
	for _, die := range report.Dice {
		entry := dieStatsJSON{Die: die.Shape.String(), Count: die.Count, Mean: die.Mean, Expected: die.Expected, AsLow: die.AsLow, AsHigh: die.AsHigh}
		if die.FacesAreJudged() {
			entry.AsUneven = &die.AsUneven
		}
		for _, face := range die.Faces {
			entry.Faces = append(entry.Faces, faceStatsJSON(face))
		}
		object.Dice = append(object.Dice, entry)
	}
	for _, spins := range report.Games {
		entry := spinStatsJSON{Game: spins.Name, Count: spins.Count, Bet: spins.Staked(), Won: spins.Won, Return: spins.Return()}
		if spins.Known {
			low, high := spins.LikelyRange()
			entry.RTP = &spins.Exact.RTP
			entry.LikelyRange = []float64{low, high}
		}
		if spins.Exact.DeviationMargin > 0 {
			entry.RangeExact = new(false)
		}
		object.Spins = append(object.Spins, entry)
	}
	return object
}
