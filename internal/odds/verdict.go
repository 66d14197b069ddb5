package odds

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/solver"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// label is a verdict as a method finds it.
type label struct {
	written, filled string
	joined          bool
}

func (f *findings) addLabel(found label, p float64) {
	if found.written == "" {
		f.unlabelled = true
	}
	if found.written == "" && !found.joined {
		return
	}
	if f.fillSize > maxFillSize {
		found.filled = ""
	}
	known := len(f.labels.Items)
	if f.labels.Add(found, p); len(f.labels.Items) > known && found.filled != "" {
		f.fillSize += len(found.filled) + sizeOfAFill
	}
}

// Past so many bytes of fills, the labels are listed only as they were written.
const maxFillSize, sizeOfAFill = 20 << 20, 250

// fillableLabels returns the labels that have fills, none of which rolls dice.
func fillableLabels(expr syntax.Expr) map[string]bool {
	fillable := map[string]bool{}
	syntax.Walk(expr, func(node syntax.Expr) bool {
		if result, isLabelled := node.(*syntax.Labelled); isLabelled && len(result.Label.Parts) > 1 {
			fillable[result.Label.Written] = !slices.ContainsFunc(result.Label.Parts, func(part syntax.LabelPart) bool { return solver.RollsDice(part.Fill) })
		}
		return true
	})
	return fillable
}

func (o *Odds) setVerdicts(expr syntax.Expr, found *findings) {
	if len(found.labels.Items) == 0 {
		return
	}
	byWritten := make(map[string]Verdict, len(found.labels.Items))
	for i, label := range found.labels.Items {
		p, verdict := found.labels.Chances[i], byWritten[label.written]
		if found.fillSize > maxFillSize {
			label.filled = ""
		}
		if label.joined {
			o.Joined += p
			continue
		}
		if label.filled != "" && verdict.Filled == nil && verdict.P > 0 {
			verdict.Filled = []Verdict{verdict}
		}
		if label.filled != "" || verdict.Filled != nil {
			verdict.Filled = append(verdict.Filled, Verdict{Label: cmp.Or(label.filled, label.written), P: min(p, 1)})
		}
		verdict.Label, verdict.P = label.written, min(verdict.P+p, chance.AlmostSure)
		byWritten[label.written] = verdict
	}
	o.Verdicts = inWrittenOrder(expr, byWritten)
	if len(o.Verdicts) == 1 && !found.unlabelled {
		o.Verdicts[0].P = 1 - o.Failure
	}
	for _, verdict := range o.Verdicts {
		sortByNumbers(verdict.Filled)
	}
}

var numbers = regexp.MustCompile(`-?\d+(\.\d+)?`)

// sortByNumbers puts "2 raises" before "10 raises".
func sortByNumbers(verdicts []Verdict) {
	keys := make(map[string][]float64, len(verdicts))
	for _, verdict := range verdicts {
		for _, written := range numbers.FindAllString(verdict.Label, -1) {
			number, _ := strconv.ParseFloat(written, 64)
			keys[verdict.Label] = append(keys[verdict.Label], number)
		}
	}
	slices.SortFunc(verdicts, func(a, b Verdict) int {
		return cmp.Or(slices.Compare(keys[a.Label], keys[b.Label]), cmp.Compare(a.Label, b.Label))
	})
}

// Listed returns the verdicts for people to read: filled in, with the very rare
// fillings of a label as one row.
func (o Odds) Listed() (listed []Verdict) {
	const veryRare, few = 1e-5, 2
	for _, verdict := range o.Verdicts {
		var usual []Verdict
		var rest float64
		for _, filled := range verdict.Filled {
			if filled.P < veryRare {
				rest += filled.P
			} else {
				usual = append(usual, filled)
			}
		}
		switch rare := len(verdict.Filled) - len(usual); {
		case verdict.Filled == nil:
			listed = append(listed, verdict)
		case rare <= few || usual == nil:
			listed = append(listed, verdict.Filled...)
		default:
			listed = append(append(listed, usual...), Verdict{Label: "(" + text.Grouped(rare) + " rarer ones)", P: rest})
		}
	}
	return listed
}

// inWrittenOrder lists the verdicts as their labels first stand in expr.
func inWrittenOrder(expr syntax.Expr, byWritten map[string]Verdict) (verdicts []Verdict) {
	list := func(label *syntax.Label) {
		if verdict, cameUp := byWritten[label.Written]; cameUp {
			verdicts = append(verdicts, verdict)
		}
		delete(byWritten, label.Written)
	}
	syntax.Walk(expr, func(node syntax.Expr) bool {
		switch node := node.(type) {
		case *syntax.Labelled:
			list(&node.Label)
			return false
		case *syntax.Table:
			for i := range node.Rows {
				list(&node.Rows[i].Label)
			}
		case *syntax.If:
			if node.Versus && !syntax.Is[*syntax.Labelled](syntax.Unwrap(node.Then)) {
				list(solver.Success)
			}
		}
		return len(byWritten) > 0
	})
	list(solver.Failure)
	return verdicts
}
