package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"dicetui/internal/parser"
	"dicetui/internal/syntax"
)

// advantage returns a resolved sum with adv or dis applied.
func (r *resolver) advantage(advantage *syntax.Advantage, names scope) syntax.Expr {
	rolls := []syntax.Roll{{Expr: r.resolve(advantage.Sum, names)}}
	r.giveAdvantage(advantage, rolls, names)
	return rolls[0].Expr
}

// giveAdvantage doubles the first plain d20 that the rolls have before the word. If
// there is none, it goes to a d20 that has adv or dis already, or else to one such as d20ro1.
func (r *resolver) giveAdvantage(advantage *syntax.Advantage, rolls []syntax.Roll, names scope) {
	sums := make([]*syntax.Expr, len(rolls))
	for i := range rolls {
		sums[i] = &rolls[i].Expr
	}
	if !r.doubleFirst(advantage, sums, doubleIfPlain, cancelIfDoubled, doubleIfOne) {
		panic(r.placed(r.noD20(advantage, rolls, names)))
	}
}

// doubleFirst tries each way to change a d20 on all the sums, until one finds its die.
func (r *resolver) doubleFirst(advantage *syntax.Advantage, sums []*syntax.Expr, changes ...func(*syntax.Dice, syntax.Kind) bool) (found bool) {
	for _, change := range changes {
		d := doubler{r, advantage, change, map[syntax.Expr]bool{}}
		for _, sum := range sums {
			if doubled := d.double(*sum, true); doubled != nil {
				*sum = doubled
				return true
			}
		}
	}
	return false
}

func doubleIfPlain(d20 *syntax.Dice, keep syntax.Kind) bool {
	return len(d20.Modifiers) == 0 && doubleIfOne(d20, keep)
}

func doubleIfOne(d20 *syntax.Dice, keep syntax.Kind) bool {
	if d20.Count != 1 || d20.Cancelled || slices.ContainsFunc(d20.Modifiers, isOfPool) {
		return false
	}
	d20.Count, d20.Modifiers = 2, append(slices.Clone(d20.Modifiers), syntax.Modifier{Kind: keep, N: 1})
	slices.SortStableFunc(d20.Modifiers, func(a, b syntax.Modifier) int { return int(a.Kind) - int(b.Kind) })
	return true
}

// isOfPool is false for the modifiers that leave each die a d20 of its own.
func isOfPool(m syntax.Modifier) bool {
	return !slices.Contains([]syntax.Kind{syntax.Min, syntax.Max, syntax.Reroll, syntax.CriticalSuccess, syntax.CriticalFailure}, m.Kind)
}

// cancelIfDoubled follows the rule that neither stacks, and any of both cancel.
func cancelIfDoubled(d20 *syntax.Dice, keep syntax.Kind) bool {
	others := slices.DeleteFunc(slices.Clone(d20.Modifiers), isOfPool)
	if d20.Count != 2 || len(d20.Modifiers) != len(others)+1 {
		return d20.Cancelled
	}
	kept := d20.Modifiers[slices.IndexFunc(d20.Modifiers, isOfPool)]
	if kept.N != 1 || kept.Kind != syntax.KeepHighest && kept.Kind != syntax.KeepLowest {
		return false
	}
	if kept.Kind != keep {
		d20.Count, d20.Modifiers, d20.Cancelled = 1, others, true
	}
	return true
}

// noD20 says what to write where there is none.
func (r *resolver) noD20(advantage *syntax.Advantage, rolls []syntax.Roll, names scope) *parser.Error {
	fault := r.inText(advantage.Word, errors.New("adv and dis need a d20 before them in the sum"))
	sum, sign, better, keep := rolls[0].Expr, "", "better", "kh"
	if advantage.Keep == syntax.KeepLowest {
		sign, better, keep = "-", "worse", "kl"
	}
	name, isName := sum.(*syntax.Name)
	pair, isPair := firstTerm(sum).(*syntax.Dice)
	written := syntax.Span{Start: advantage.Start, End: advantage.Word.End}
	switch check, _ := r.roll.Expr.(*syntax.Check); {
	case advantage.Sum.Where().End > advantage.Word.Start:
	case check != nil && check.Right == advantage:
		left := check.Left.Where().End
		return fault.Correct(syntax.Span{Start: check.Start, End: written.End}, r.text()[check.Start:left]+advantage.Suffix()+strings.TrimRight(r.text()[left:advantage.Word.Start], " "))
	case isPair && pair.Count == 2 && len(pair.Modifiers) == 0 && pair.Shape == syntax.Numbered(20):
		return fault.Correct(syntax.Span{Start: pair.Start, End: written.End}, pair.In(r.text())+keep+strings.TrimRight(r.text()[pair.End:advantage.Word.Start], " "))
	case isName && (len(rolls) > 1 || syntax.CheckOf(sum) != nil || verdictsOf(sum) != never) && slices.Contains(name.Takes, bonusKey):
		call := r.callAt(advantage, name, names)
		return fault.Offer(written, call.with(bonusKey, sign+"d6"), "if the game grants a die").Offer(written, call.with(bonusKey, sign+"1"), "")
	case len(rolls) == 1 && syntax.CheckOf(sum) == nil && syntax.HasDice(sum) && !syntax.Contains(sum, syntax.Is[*syntax.Bound]):
		one := advantage.Sum.Where().In(r.text())
		return fault.Offer(written, fmt.Sprintf("{%s, %[1]s}%s", one, keep), "for the "+better+" of two rolls")
	}
	return fault.Hinting("put it after the d20 and before any vs, as in d20+5%s vs 15", advantage.Suffix())
}

// doubler copies the path to one die, since other uses share the nodes on it.
type doubler struct {
	*resolver
	advantage *syntax.Advantage
	change    func(d20 *syntax.Dice, keep syntax.Kind) (changed bool)
	searched  map[syntax.Expr]bool
}

// double returns nil if it finds no die. Spans tell what is before the word only
// as long as expr is in the same text.
func (d *doubler) double(expr syntax.Expr, inSameText bool) syntax.Expr {
	if d.searched[expr] || inSameText && expr.Where().Start > d.advantage.Word.Start {
		return nil
	}
	d.searched[expr] = true
	d.spend(d.advantage, 1)
	switch expr := expr.(type) {
	case *syntax.Dice:
		if d20 := new(*expr); expr.Shape == syntax.Numbered(20) && d.change(d20, d.advantage.Keep) {
			return d20
		}
	case *syntax.Invalid:
		if lacksArgument(expr) {
			return expr // it may well be one
		}
	case *syntax.Name:
		inSameText = false
	case *syntax.Draw:
		d.searched[expr.Deck] = true // it is no roll
	}
	for _, binding := range syntax.BindingsOf(expr) {
		if value := d.double(binding.Value, inSameText); value != nil {
			return d.rebind(expr, binding, value)
		}
	}
	copied, found := syntax.Copy(expr), false
	syntax.EachChild(copied, func(child *syntax.Expr) {
		if found {
			return
		}
		if doubled := d.double(*child, inSameText); doubled != nil {
			*child, found = doubled, true
		}
	})
	if !found {
		return nil
	}
	if name, isName := copied.(*syntax.Name); isName {
		name.Advantage += d.advantage.Suffix()
	}
	return copied
}

// rebind gives a let or a loop another value for one binding. Its uses point to the binding,
// so they are all copied.
func (d *doubler) rebind(let syntax.Expr, binding *syntax.Binding, value syntax.Expr) syntax.Expr {
	return syntax.Rewrite(let, func(node syntax.Expr) syntax.Expr {
		d.spend(d.advantage, 1)
		if node == binding.Value {
			return value
		}
		return node
	})
}
