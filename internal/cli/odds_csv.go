package cli

import (
	"cmp"
	"slices"
	"strconv"

	"dicetui/internal/odds"
	"dicetui/internal/spreadsheet"
)

// writeCSV writes a row for each figure of a roll, all in one table, so that a
// spreadsheet can filter or pivot them.
func (j *oddsJob) writeCSV(roll oddsJSON, values []float64) (err error) {
	if j.csv == nil {
		j.csv = spreadsheet.NewWriter(j.results)
		header := []string{"roll"}
		for _, v := range j.variables {
			header = append(header, "for_"+v.Name[1:])
		}
		err = j.csv.WriteHeader(append(header, "exact", "figure", "value", "p", "at_least")...)
	}
	number, none := spreadsheet.Number, spreadsheet.Text("")
	start := []spreadsheet.Cell{spreadsheet.Text(roll.Notation)}
	for _, value := range values {
		start = append(start, number(value))
	}
	start = slices.Clip(append(start, spreadsheet.Text(strconv.FormatBool(roll.Exact))))
	row := func(figure string, value, p, atLeast spreadsheet.Cell) {
		err = cmp.Or(err, j.csv.Write(append(start, spreadsheet.Text(figure), value, p, atLeast)...))
	}
	row("mean", number(roll.Mean), none, none)
	row("stddev", number(roll.StdDev), none, none)
	for i, p := range []*float64{roll.Success, roll.Tie, roll.AtLeastOne} {
		if p != nil {
			row([]string{"success", "tie", "at_least_one"}[i], none, number(*p), none)
		}
	}
	if best := roll.Best; best != nil {
		row("best_value", number(best.Value), none, none)
		row("best_without", number(best.Without), none, none)
		if best.Uses != nil {
			row("best_uses", none, number(*best.Uses), none)
		} else {
			row("best_pick", spreadsheet.Text(*best.Pick), none, none)
		}
	}
	if roll.Fails != nil {
		row("fails", spreadsheet.Text(roll.Fails.Cause), number(roll.Fails.P), none)
	}
	for _, written := range roll.Verdicts {
		verdicts := written.Filled
		if verdicts == nil {
			verdicts = []odds.Verdict{written}
		}
		for _, verdict := range verdicts {
			row("verdict", spreadsheet.Text(verdict.Label), number(verdict.P), none)
		}
	}
	atLeast := make([]float64, len(roll.Totals)+1)
	for i, total := range slices.Backward(roll.Totals) {
		atLeast[i] = min(atLeast[i+1]+total.P, 1)
	}
	for i, total := range roll.Totals {
		row("total", number(total.Value), number(total.P), number(atLeast[i]))
	}
	return cmp.Or(err, j.csv.Flush())
}
