package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"dicetui/internal/arithmetic"
	"dicetui/internal/engine"
	"dicetui/internal/ledger"
	"dicetui/internal/parser"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
	"dicetui/internal/text"
)

// What odds does under --for.

const (
	maxValues = 200
	maxCells  = 2500 // of a grid
)

func parseVariables(flags []string) (variables []diceview.Variable, err error) {
	for _, flag := range flags {
		v, err := parseVariable(flag)
		if err != nil {
			return nil, err
		}
		variables = append(variables, v)
	}
	switch {
	case len(variables) < 2:
	case len(variables) > 2:
		return nil, errors.New("--for can be given once, or twice for a grid")
	case text.Fold(variables[0].Name) == text.Fold(variables[1].Name):
		return nil, fmt.Errorf("--for sets %s twice", variables[1].Name)
	case len(variables[0].Values)*len(variables[1].Values) > maxCells:
		return nil, fmt.Errorf("a grid has at most %s cells", text.Grouped(maxCells))
	}
	return variables, nil
}

func parseVariable(flag string) (v diceview.Variable, err error) {
	name, list, found := strings.Cut(flag, "=")
	v.Name = "@" + strings.TrimPrefix(strings.TrimSpace(name), "@")
	if line, err := parser.Parse(v.Name + " = 0"); !found || err != nil || "@"+line.SaveAs != v.Name {
		return v, fmt.Errorf("--for takes a name and its values, as in '@ac=12..20' or '@n=1,2,4', not %q", flag)
	}
	for item := range strings.SplitSeq(list, ",") {
		if v.Values, err = appendValues(v.Values, item); err != nil {
			return v, fmt.Errorf("--for: %w", err)
		}
	}
	return v, nil
}

// appendValues appends a number, or each step of 1 in a range.
func appendValues(values []float64, item string) ([]float64, error) {
	first, last, isRange := strings.Cut(item, "..")
	low, isNumber := parseLiteral(first)
	high := low
	if isRange && isNumber {
		high, isNumber = parseLiteral(last)
	}
	switch {
	case !isNumber:
		return nil, fmt.Errorf("%q is neither a number nor a range such as 12..20", item)
	case high < low:
		return nil, fmt.Errorf("the range %s is backwards", strings.TrimSpace(item))
	case high-low >= float64(maxValues-len(values)):
		return nil, fmt.Errorf("a name takes at most %d values", maxValues)
	}
	for step := range int(arithmetic.Floor(high-low)) + 1 {
		values = append(values, arithmetic.Denoise(low+float64(step)))
	}
	return values, nil
}

func parseLiteral(written string) (value float64, isNumber bool) {
	written = strings.TrimPrefix(strings.TrimSpace(written), "+")
	value, err := strconv.ParseFloat(written, 64)
	return value, err == nil && math.Abs(value) < arithmetic.Inexact
}

// binding is a resolve.Lookup of one name, which notes whether it was needed.
type binding struct {
	resolve.Definitions
	used bool
}

func (b *binding) Find(name string) (*resolve.Definition, error) {
	definition, err := b.Definitions.Find(name)
	b.used = b.used || definition != nil
	return definition, err
}

// besides leaves out the counters that variables stand in for.
type besides struct {
	resolve.Balances
	variables []diceview.Variable
}

func (b besides) Of(name string) ledger.Balance {
	if slices.ContainsFunc(b.variables, func(v diceview.Variable) bool { return text.Fold(v.Name) == text.Fold("@"+name) }) {
		return ledger.Balance{}
	}
	return b.Balances.Of(name)
}

// sweep goes through the values of the first name, for each value of any second. After
// ctrl+c it prints the rows that are whole, or what there is of the first.
func (j *oddsJob) sweep(line string) error {
	ctx, stop := untilInterrupted()
	defer stop()
	j.meter = meter{output: j.err, shown: time.Now()}
	defer j.meter.clear()
	seconds := [][]float64{nil}
	if len(j.variables) > 1 {
		seconds = slices.Collect(slices.Chunk(j.variables[1].Values, 1))
	}
	var sweeps []diceview.Sweep
	held, done, all := 0, 0, len(seconds)*len(j.variables[0].Values)
	for _, second := range seconds {
		sweep := diceview.Sweep{Variable: j.variables[0]}
		for _, value := range sweep.Values {
			j.meter.show(text.Grouped(done) + " of " + text.Grouped(all) + " done")
			values := append([]float64{value}, second...)
			rolls, err := j.withValues(ctx, line, values)
			_, inRolling := errors.AsType[*engine.Error](err)
			switch {
			case ctx.Err() != nil:
				if sweep.Values = sweep.Values[:len(sweep.Rolls)]; sweeps == nil && done > 0 {
					sweeps = append(sweeps, sweep)
				}
				return j.stopSweeps(sweeps, fmt.Sprintf("stopped after %s of %s", text.Grouped(done), text.Count(all, "value")))
			case inRolling || err != nil && done > 0:
				return fmt.Errorf("with %s: %w", j.settings(values, 0), err)
			case err != nil:
				return err
			}
			for _, roll := range rolls {
				held += len(roll.Odds.Totals)
			}
			if held > mostTotals {
				return fmt.Errorf("--at-least compares at most %s totals; --csv has them all", text.Grouped(mostTotals))
			}
			sweep.Rolls, done = append(sweep.Rolls, rolls), done+1
		}
		sweeps = append(sweeps, sweep)
	}
	return j.printSweeps(sweeps)
}

// stopSweeps ends the command, also if it has more lines to read.
func (j *oddsJob) stopSweeps(sweeps []diceview.Sweep, warning string) (err error) {
	j.meter.clear()
	if sweeps != nil {
		err = j.printSweeps(sweeps)
	}
	j.warn(warning)
	j.results.err = cmp.Or(err, errReported)
	return j.results.err
}

// settings says which values the variables have, from one of them on.
func (j *oddsJob) settings(values []float64, from int) string {
	var each []string
	for i, value := range values {
		each = append(each, j.variables[from+i].Name+" = "+text.Number(value))
	}
	return strings.Join(each, " and ")
}

func (j *oddsJob) printSweeps(sweeps []diceview.Sweep) error {
	t, width := j.out.Theme, j.out.width
	if j.asJSON || j.asCSV {
		return nil
	}
	if j.title != nil {
		_ = j.print(j.title) // the next print has any error
	}
	switch {
	case !j.atLeast && len(j.variables) == 1:
		return j.print(diceview.SweepReport(t, sweeps[0], width))
	case !j.atLeast:
		second := j.variables[1]
		second.Values = second.Values[:len(sweeps)]
		return j.print(diceview.GridReport(t, sweeps, second, width))
	}
	for i, sweep := range sweeps {
		report := diceview.AtLeastReport(t, sweep, width)
		if len(j.variables) > 1 {
			report = slices.Insert(report, 0, t.Muted.Draw("with "+j.settings(j.variables[1].Values[i:i+1], 1)))
		}
		if err := j.print(report); err != nil {
			return err
		}
	}
	return nil
}

// withValues returns the odds of a line for a value of each variable, or exports them.
func (j *oddsJob) withValues(ctx context.Context, line string, values []float64) (rolls []diceview.Compared, err error) {
	var bound []*binding
	var names resolve.Chain
	for i, value := range values {
		b := &binding{Definitions: resolve.Definitions{}}
		if err := b.Define(j.variables[i].Name + " = " + strconv.FormatFloat(value, 'f', -1, 64)); err != nil {
			return nil, err
		}
		bound, names = append(bound, b), append(names, b)
	}
	world := j.session.World()
	plan, err := session.Read(line, resolve.World{Definitions: append(names, world.Definitions), Balances: besides{world.Balances, j.variables}})
	if err == nil {
		plan, err = plan.ForOdds()
	}
	switch unused := slices.IndexFunc(bound, func(b *binding) bool { return !b.used }); {
	case err != nil:
		return nil, err
	case unused >= 0:
		return nil, fmt.Errorf("--for sets %s, which this line does not use; to vary a parameter, pass it, as in @hit(%[1]s)", j.variables[unused].Name)
	case len(plan.Steps) > diceview.MaxCompared:
		return nil, fmt.Errorf("--for compares at most %d rolls", diceview.MaxCompared)
	}
	if j.title = nil; plan.Then != nil {
		j.title = render.Wrap(j.out.Heading, plan.Notation(), j.out.width)
	}
	err = j.eachOdds(ctx, &plan, func(roll diceview.Compared) error {
		if j.asJSON || j.asCSV {
			return j.export(roll, values)
		}
		if !j.atLeast {
			roll.Odds.Totals = nil // they may be millions, and are not shown
		}
		rolls = append(rolls, roll)
		return nil
	})
	return rolls, err
}
