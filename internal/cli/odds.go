package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/explain"
	"dicetui/internal/odds"
	"dicetui/internal/parser"
	"dicetui/internal/play"
	"dicetui/internal/present"
)

func (a *app) oddsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "odds [NOTATION...]",
		Short: "Show the exact odds of a roll",
		Long: `Show the odds of every total of a roll. They are computed, not sampled, unless
the output says "estimate". With no notation, read lines from standard input.`,
		Example: `  dicetui odds 4d6dl1
  dicetui odds 2d20kh+5 vs 15
  dicetui odds --json '10d10!kh5'`,
		ValidArgsFunction: a.completeNotation,
		RunE:              a.action(func(args []string) error { return a.odds(args, asJSON) }),
	}
	addJSONFlag(command, &asJSON)
	return command
}

func (a *app) odds(args []string, asJSON bool) error {
	table := play.NewTable(a.log, 0)
	results, separator := a.newBatch(table), ""
	oddsOfLine := func(line string) error {
		plan, err := table.Read(line)
		if err == nil && plan.Save.Name != "" {
			err = errors.New(`odds saves nothing; leave out "@name =", or use roll`)
		}
		for i := 0; err == nil && i < len(plan.Steps); i++ {
			step := &plan.Steps[i]
			found, oddsErr := odds.Of(context.Background(), step.Expr)
			switch {
			case oddsErr != nil:
				return plan.Blame(step, oddsErr)
			case asJSON:
				err = results.json.Encode(newOddsJSON(step, found))
			default:
				results.WriteString(separator + a.out.Finish(strings.Join(a.out.oddsReport(step, found), "\n")) + "\n")
				separator = "\n"
			}
			err = cmp.Or(err, results.flush())
			for _, warning := range step.Slips() {
				a.warn(warning)
			}
		}
		return err
	}
	return a.eachLine(args, lineJob{oddsOfLine, results.flush})
}

type oddsJSON struct {
	Notation    string             `json:"notation"`
	Exact       bool               `json:"exact"`
	Samples     int64              `json:"samples,omitempty"`
	Margin      float64            `json:"margin,omitempty"`
	MeanMargin  float64            `json:"mean_margin,omitempty"`
	Mean        float64            `json:"mean"`
	StdDev      float64            `json:"stddev"`
	Min         *float64           `json:"min"` // null where the range is open
	Max         *float64           `json:"max"`
	Percentiles map[string]float64 `json:"percentiles"`
	Success     *float64           `json:"success,omitempty"`
	Fails       *failsJSON         `json:"fails,omitempty"`
	Outcomes    []odds.Outcome     `json:"outcomes"`
}

type failsJSON struct {
	P     float64 `json:"p"`
	Cause string  `json:"cause"`
}

var percentiles = []float64{5, 25, 50, 75, 95}

func newOddsJSON(step *play.Step, o odds.Odds) oddsJSON {
	object := oddsJSON{
		Notation: step.Notation, Exact: o.Exact(), Mean: o.Mean, StdDev: o.StdDev,
		Percentiles: map[string]float64{}, Outcomes: o.Outcomes,
	}
	for _, percent := range percentiles {
		object.Percentiles[fmt.Sprint(percent)] = o.Percentile(percent / 100)
	}
	if !o.Exact() {
		object.Samples, object.Margin, object.MeanMargin = o.Samples, o.ChanceMargin(), o.MeanMargin()
	}
	if !o.OpenBelow {
		object.Min = new(o.Lowest())
	}
	if !o.OpenAbove {
		object.Max = new(o.Highest())
	}
	if step.Check.IsSet() {
		object.Success = new(o.Chance(step.Check))
	}
	if o.Cause != nil {
		object.Fails = &failsJSON{o.Failure, o.Cause.Error()}
	}
	return object
}

func (out output) oddsReport(step *play.Step, o odds.Odds) []string {
	mean := present.Decimal(o.Mean)
	if !o.Exact() {
		mean += " " + out.PlusMinus() + present.Decimal(max(o.MeanMargin(), 0.01))
	}
	var marks []string
	for _, percent := range percentiles {
		marks = append(marks, fmt.Sprintf("%v%%: %s", percent, present.Decimal(o.Percentile(percent/100))))
	}
	single := step.Roll
	single.Times = 1
	lines := slices.Concat(
		present.Wrap(out.Heading, step.Notation, out.width),
		present.Wrap(out.Muted, explain.Roll(single), out.width),
		[]string{""},
		present.Wrap(present.Pen{}, fmt.Sprintf("mean %s · standard deviation %s · range %s · %s",
			mean, present.Decimal(o.StdDev), present.Range(o), out.Method(o)), out.width),
		present.Wrap(present.Pen{}, "percentiles "+strings.Join(marks, " · "), out.width))
	if step.Check.IsSet() {
		lines = append(lines, out.Good.Draw(explain.Point(step.Check)+": "+present.Chance(o, o.Chance(step.Check), 2)))
	}
	if o.Cause != nil {
		lines = append(lines, present.Wrap(out.Warning, present.Failure(o), out.width)...)
	}
	return append(append(lines, ""), out.oddsBars(o, step.Check)...)
}

// oddsBars draws a row for each total, or for each range of them.
func (out output) oddsBars(o odds.Odds, check parser.Compare) []string {
	const mostRows = 40
	chance := func(comparison parser.Comparison, value float64) float64 {
		return o.Chance(parser.Compare{Comparison: comparison, Value: value})
	}
	chart := barChart{Table: present.Table{Align: ">", Gap: 2}}
	chart.add(0, present.Pen{}, out.Muted.Each("total", "exactly", "at least")...)
	addRow := func(label string, exactly, from float64, pen present.Pen) {
		chart.add(exactly, pen, label, present.Chance(o, exactly, 2), present.Chance(o, chance(parser.AtLeast, from), 2))
	}
	bins := present.RoundBins(o, mostRows)
	if first := bins[0].From; first > o.Lowest() {
		addRow("under "+present.Decimal(first), chance(parser.Less, first), o.Lowest(), out.Muted)
	}
	for _, bin := range bins {
		addRow(bin.String(), bin.P, bin.From, *out.BinPen(check, bin))
	}
	if last := bins[len(bins)-1].To; last < o.Highest() {
		addRow("over "+present.Decimal(last), chance(parser.Greater, last), math.Nextafter(last, math.Inf(1)), out.Muted)
	}
	return chart.lines(out.width)
}
