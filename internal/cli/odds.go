package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/spreadsheet"
	"dicetui/internal/text"
)

func (a *app) oddsCommand() *cobra.Command {
	job := oddsJob{app: a}
	var sweeps []string
	command := &cobra.Command{
		Use:   "odds [NOTATION...]",
		Short: "Show the exact odds of a roll, or compare several",
		Long: `Show the odds of every total and verdict of a roll. They are computed, not
sampled, unless the output says "estimate". The rolls of one line are compared
side by side. With no notation, read lines from standard input.`,
		Example: `  dicetui odds 4d6dl1
  dicetui odds 2d20kh+5 vs 15
  dicetui odds '2d6; 1d12'
  dicetui odds '5d6; reroll best, 2 times'
  dicetui odds --for '@ac=12..20' 'd20+7 vs @ac then 2d6+4; d20+2 vs @ac then 2d6+14'
  dicetui odds --for '@n=1..8' --at-least '(@n)d10>=8'
  dicetui odds --for '@n=1..8' --for '@need=1..4' '(@n)d10>=8 vs @need'
  dicetui odds --csv '10d10!kh5' > odds.csv`,
		ValidArgsFunction: a.completeNotation,
		PreRunE: func(*cobra.Command, []string) (err error) {
			switch job.variables, err = parseVariables(sweeps); {
			case job.asJSON && job.asCSV:
				return errors.New("give --json or --csv, not both")
			case job.atLeast && len(sweeps) == 0:
				return errors.New("--at-least goes with --for; a single roll's report has that column already")
			}
			return err
		},
		RunE: a.action(job.run),
	}
	addJSONFlag(command, &job.asJSON)
	command.Flags().BoolVar(&job.asCSV, "csv", false, "print CSV, with a row for each figure")
	command.Flags().StringArrayVar(&sweeps, "for", nil, "repeat for each value in `NAME=LIST`, such as '@ac=12..20' or '@n=1,2,4'; a second makes a grid")
	command.Flags().BoolVar(&job.atLeast, "at-least", false, "under --for, show the chance of at least each total")
	return command
}

// oddsJob is one run of the odds command.
type oddsJob struct {
	*app
	asJSON, asCSV, atLeast bool
	variables              []diceview.Variable

	session *session.Session
	results *batch
	meter   meter               // of a sweep
	csv     *spreadsheet.Writer // once its header is written
	printed bool                // a report, which the next must stand apart from
	warned  []string            // on this line
	title   []string            // of the sweep in progress, if its rolls do not say what the line is
}

func (j *oddsJob) run(args []string) error {
	j.session = j.newSession(0)
	j.results = j.newBatch(j.session)
	return j.eachLine(args, lineJob{j.line, j.results.flush})
}

func (j *oddsJob) line(line string) error {
	j.warned = nil
	if j.variables != nil {
		return j.sweep(line)
	}
	plan, err := j.session.Read(line)
	if err == nil {
		j.nameLineFromHistory(plan.Change)
		plan, err = plan.ForOdds()
	}
	if err != nil {
		return err
	}
	if plan.Change != nil && plan.Change.Breach != "" {
		j.warn(plan.Change.Breach)
	}
	if j.asJSON || j.asCSV {
		return j.eachOdds(context.Background(), &plan, func(roll diceview.Compared) error { return j.export(roll, nil) })
	}
	if plan.Asks() {
		return j.printAdvice(&plan)
	}
	return j.printPlan(&plan)
}

// mostTotals is how many are held at once.
const mostTotals = 4_000_000

// mostExported is how many totals can be written in the time of one line.
const mostExported = 2_000_000

// printPlan compares the rolls of a line. Those that are too many or too wide to hold
// at once get a report each.
func (j *oddsJob) printPlan(plan *session.Plan) error {
	var held []diceview.Compared
	totals := 0
	err := j.eachOdds(context.Background(), plan, func(roll diceview.Compared) error {
		held = append(held, roll)
		totals += len(roll.Odds.Totals)
		if len(plan.Steps) > 1 && len(plan.Steps) <= diceview.MaxCompared && totals <= mostTotals {
			return nil
		}
		released := held
		held = nil
		return j.printEach(released)
	})
	if err != nil || held == nil {
		return cmp.Or(j.printEach(held), err)
	}
	return j.print(diceview.ComparisonReport(j.out.Theme, held, j.out.width))
}

func (j *oddsJob) printEach(rolls []diceview.Compared) error {
	for _, roll := range rolls {
		if err := j.print(diceview.OddsReport(j.out.Theme, roll, j.out.width)); err != nil {
			return err
		}
	}
	return nil
}

func (j *oddsJob) eachOdds(ctx context.Context, plan *session.Plan, visit func(diceview.Compared) error) error {
	if plan.Save.Name != "" {
		return errors.New(`odds saves nothing; leave out "@name =", or use roll`)
	}
	if plan.Asks() {
		rolls, err := j.advised(ctx, plan)
		for _, roll := range rolls {
			err = cmp.Or(err, visit(roll))
		}
		return err
	}
	line, totals := odds.Line{Rolls: len(plan.Steps)}, 0
	for i := range plan.Steps {
		step := &plan.Steps[i]
		found, err := line.Of(ctx, step.Expr)
		j.meter.clear()
		if totals += len(found.Totals); (j.asJSON || j.asCSV) && totals > mostExported {
			err = fmt.Errorf("a line exports at most %s totals; put these rolls on lines of their own", text.Grouped(mostExported))
		}
		if err != nil {
			return plan.Blame(step, err)
		}
		if err := visit(diceview.Compared{Step: step, Odds: found}); err != nil {
			return err
		}
		j.warnOnce(step.Warnings...)
		if found.Inexact {
			j.warnOnce(engine.InexactWarning)
		}
	}
	return nil
}

func (j *oddsJob) warnOnce(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(j.warned, warning) {
			j.warned = append(j.warned, warning)
			j.warn(warning)
		}
	}
}

// export prints a roll's odds as JSON or CSV, for some values of the variables.
func (j *oddsJob) export(roll diceview.Compared, values []float64) error {
	object := newOddsJSON(roll.Step, roll.Odds)
	object.Best = newBestJSON(roll.Advice)
	for i, field := range []**forJSON{&object.For, &object.AlsoFor}[:len(values)] {
		*field = &forJSON{j.variables[i].Name[1:], values[i]}
	}
	if j.asCSV {
		return cmp.Or(j.writeCSV(object, values), j.results.flush())
	}
	return cmp.Or(j.results.json.Encode(object), j.results.flush())
}

func (j *oddsJob) print(report []string) error {
	if j.printed {
		j.results.WriteString("\n")
	}
	j.printed = true
	j.results.WriteString(j.out.Finish(strings.Join(report, "\n")) + "\n")
	return j.results.flush()
}
