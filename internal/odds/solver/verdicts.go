package solver

import (
	"strings"

	"dicetui/internal/arithmetic"
	"dicetui/internal/odds/chance"
	"dicetui/internal/syntax"
	"dicetui/internal/text"
)

// Verdict is what a chance.Verdict stands for.
type Verdict struct {
	label *syntax.Label // nil if there is no single one
	table *syntax.Table
	row   *syntax.Row // that the label is of, in a table
	bare  bool        // it has no total yet
	own   bool        // its total is that of a formula before the label
	open  bool        // some fill is still as it was written

	Joined bool   // it is the labels of several dice
	Filled string // the label with the fills that roll nothing, if it has any

	Checked bool // the roll ends in a "vs", and was on this side of a rolled target
	Side    chance.Side

	variants [withTotal + 1]chance.Verdict // those that have come up
}

// Written returns the label as it was written.
func (v Verdict) Written() string {
	if v.label == nil {
		return ""
	}
	return v.label.Written
}

// text returns the label as far as it is known.
func (v Verdict) text() string {
	switch {
	case v.Filled != "":
		return v.Filled
	case v.row == nil && v.label != nil && len(v.label.Parts) == 1:
		return v.label.Parts[0].Text
	}
	return v.Written()
}

// verdicts numbers those that have come up.
type verdicts struct {
	budget     *chance.Budget
	unlabelled [chance.FirstLabel]Verdict
	list       []Verdict
	numbers    map[labelKey]chance.Verdict
	words      map[chance.Verdict]string
}

// Verdict returns what a number stands for.
func (v *verdicts) Verdict(number chance.Verdict) Verdict { return *v.at(number) }

func (v *verdicts) at(number chance.Verdict) *Verdict {
	if number < chance.FirstLabel {
		return &v.unlabelled[number]
	}
	return &v.list[number-chance.FirstLabel]
}

func (v *verdicts) add(verdict Verdict) chance.Verdict {
	v.budget.Spend(chance.OutcomeCost)
	v.budget.Keep(verdictSize)
	verdict.variants = [len(verdict.variants)]chance.Verdict{}
	v.list = append(v.list, verdict)
	return chance.FirstLabel + chance.Verdict(len(v.list)-1)
}

// labelKey tells labels apart. Those without fills are alike if their texts are.
type labelKey struct {
	written string
	label   *syntax.Label
	bare    bool
}

func (v *verdicts) labelled(label *syntax.Label, bare bool) chance.Verdict {
	key := labelKey{written: label.Written, bare: bare}
	if len(label.Parts) != 1 || label.Parts[0].Fill != nil {
		key.label = label
	}
	return v.number(key, Verdict{label: label, bare: bare, own: !bare, open: len(label.Parts) > 1})
}

func (v *verdicts) number(key labelKey, verdict Verdict) chance.Verdict {
	number, known := v.numbers[key]
	if !known {
		number = v.add(verdict)
		put(&v.numbers, key, number)
	}
	return number
}

// The variants of a verdict: one for each side of a target, and one with a total.
const withTotal = len(chance.Sides{})

func (v *verdicts) variant(number chance.Verdict, which int, change func(*Verdict)) chance.Verdict {
	if v.at(number).variants[which] == chance.NoVerdict {
		changed := *v.at(number)
		change(&changed)
		variant := v.add(changed)
		v.at(number).variants[which] = variant
	}
	return v.at(number).variants[which]
}

// filling returns an operator that adds a fill to a label, with the text around it.
func (v *verdicts) filling(before string, part syntax.LabelPart, after string, opens bool) operator {
	known := map[[2]value]chance.Verdict{}
	return always(func(result, fill value) value {
		key := [2]value{{Verdict: result.Verdict}, fill}
		if known[key] == chance.NoVerdict {
			verdict, inner := v.Verdict(result.Verdict), v.Verdict(fill.Verdict)
			filled := text.Number(arithmetic.RoundTotal(fill.Number))
			switch {
			case fill.Verdict == chance.Failed || inner.Joined || inner.row != nil:
				filled, inner.open = part.Written, true
			case inner.own:
				filled = strings.TrimSuffix(filled+" "+inner.text(), " ")
			case inner.label != nil:
				filled = inner.text()
			}
			verdict.open = verdict.Filled != "" && verdict.open || inner.open || opens
			verdict.Filled += before + filled + after
			v.budget.Spend(chance.CallCost * len(verdict.Filled))
			v.budget.Keep(fillSize + 4*len(verdict.Filled))
			known[key] = v.add(verdict)
		}
		return value{Number: result.Number, Verdict: known[key]}
	})
}

// adopted gives a label alone the total that was tested.
func (v *verdicts) adopted(result, tested value) value {
	if !v.at(result.Verdict).bare {
		return result
	}
	return value{Number: tested.Number, Verdict: v.variant(result.Verdict, withTotal, func(v *Verdict) { v.bare = false })}
}

func (v *verdicts) checked(result value, side chance.Side) value {
	return value{Number: result.Number, Verdict: v.variant(result.Verdict, int(side), func(v *Verdict) { v.Checked, v.Side = true, side })}
}

// Shows reports whether a verdict has any text.
func (v *verdicts) Shows(number chance.Verdict) bool {
	return number == chance.Joined || v.Verdict(number).Written() != ""
}

// Words returns the text of a verdict, with a 0 for each number that is filled
// in. It gives up if words may be.
func (v *verdicts) Words(number chance.Verdict) string {
	if number == chance.Joined {
		v.budget.GiveUp()
	}
	words, known := v.words[number]
	if verdict := v.Verdict(number); verdict.Filled != "" && !verdict.open {
		words = verdict.Filled
	} else if !known && verdict.label != nil {
		parts := verdict.label.Parts
		if verdict.row != nil {
			parts = verdict.table.PartsOf(verdict.row)
		}
		for _, part := range parts {
			words += part.Text
			if part.Fill != nil && mayHaveVerdict(origin(part.Fill)) {
				v.budget.GiveUp()
			} else if part.Fill != nil {
				words += "0"
			}
		}
		put(&v.words, number, words)
	}
	v.budget.Spend(chance.CallCost * len(words))
	return words
}

// put makes a map only once it is needed, since most rolls need none of them.
func put[Key comparable, Value any](m *map[Key]Value, key Key, value Value) {
	if *m == nil {
		*m = map[Key]Value{}
	}
	(*m)[key] = value
}
