package odds

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/odds/solver"
	"dicetui/internal/query"
	"dicetui/internal/syntax"
)

func TestSumsAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	agreeWithTheEngine(t, lines(func(t *rapid.T) string {
		return dicetest.Sums(rapid.IntRange(0, 2).Draw(t, "depth")).Draw(t, "sum")
	}))
}

func TestFormulasAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	agreeWithTheEngine(t, rapid.OneOf(dicetest.Rolls(1), dicetest.Rolls(2)))
}

// TestQueriesAgreeWithTheEngine asks several things at once of dice with every
// modifier, and keeps the answers apart as the digits of one total.
func TestQueriesAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	query := rapid.SampledFrom([]string{
		"@p", "count(@p)", "count(@p >= 2)", "(count(@p = 2) - count(@p < 2) + sum(@p))", "count(@p = highest(@p))", "count(@p > lowest(@p))", "highest(@p, 1 + count(@p < highest(@p)))", "count(@p > d2)", "count(@p > @n)", "sets(@p, @n)",
		"sum(@p)", "natural(@p)", "natural({@p, d2}kl)", "highest(@p)", "highest(@p, 3)", "lowest(@p, 2)", "lowest(@p + d2, 3)",
		"lowest(@p, 3)", "(let @q = @p + d2, @t = d2 in count(@q > @t) + highest(@q, @t))", "sets(@p, 1)", "sets(@p, 2)", "sets(@p + @p, 3)", "(let @q = @p + d2 in highest(@q) + count(@q = 1))",
	})
	agreeWithTheEngine(t, lines(func(t *rapid.T) string {
		pool := dicetest.Sums(rapid.SampledFrom([]int{0, 0, 1}).Draw(t, "depth")).Draw(t, "pool")
		pool += rapid.SampledFrom([]string{"", "", "+d3"}).Draw(t, "more")
		return fmt.Sprintf("let @p = %s, @n = d2 in %s + 100*%s + 10000*%s", pool, query.Draw(t, "a"), query.Draw(t, "b"), query.Draw(t, "c"))
	}))
}

func TestCountsOfAddedNamesAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	pool := rapid.SampledFrom([]string{"d3", "2d2", "2d3kh", "d3/(d2-1)", "d{1, 2 boon}"})
	use := rapid.SampledFrom([]string{
		"count(@a + @b = 2)", "sum(@b + @c)", "count(@a + @a + @c = 1)",
		"count(@p = 2)", "natural(@p)", "@p", "sets(@p, 2)", "count(@p > @c)", "count(@p = boon)", "count(@b = 2)", "(let @d = @a + d2 in count(@a + @b + @d = 2))", "@c", "highest(@a + @b)", "(let @d = @a + @b in count(@d = 1))", "count(@a + @b = d2)",
	})
	agreeWithTheEngine(t, lines(func(t *rapid.T) string {
		return fmt.Sprintf("let @a = %s, @b = %s, @c = %s, @p = @a + @b in %s + 10*%s + 100*%s",
			pool.Draw(t, "a"), pool.Draw(t, "b"), pool.Draw(t, "c"), use.Draw(t, "x"), use.Draw(t, "y"), use.Draw(t, "z"))
	}))
}

func lines(generate func(*rapid.T) string) *rapid.Generator[dicetest.Example] {
	return rapid.Custom(func(t *rapid.T) dicetest.Example { return dicetest.Example{Notation: generate(t)} })
}

// agreeWithTheEngine follows each sequence of faces until it is too unlikely, and
// allows for the chance of those that it cut short.
func agreeWithTheEngine(t *testing.T, examples *rapid.Generator[dicetest.Example]) {
	var checks, tight int
	rapid.Check(t, func(t *rapid.T) {
		checks++
		example := examples.Draw(t, "example")
		notation := example.Notation
		roll, err := example.Resolve()
		if err != nil {
			return
		}
		odds, err := compute(t.Context(), roll.Expr)
		if errors.Is(err, chance.ErrNoMethod) {
			return
		}
		require.NoError(t, err)
		if hasFillThatFails(roll.Expr) {
			return // the odds leave that out
		}
		if compareWithTheEngine(t, notation, roll.Expr, odds) < 0.01 {
			tight++
		}
	})
	assert.Greater(t, tight, checks/2, "most of the comparisons must mean something")
}

func hasFillThatFails(expr syntax.Expr) bool {
	if !syntax.Contains(expr, syntax.Is[*syntax.Labelled]) {
		return false
	}
	unfilled := syntax.Rewrite(expr, func(node syntax.Expr) syntax.Expr {
		if result, isLabelled := node.(*syntax.Labelled); isLabelled {
			label := syntax.Label{Written: result.Label.Written}
			for _, part := range result.Label.Parts {
				label.Parts = append(label.Parts, syntax.LabelPart{Text: part.Text})
			}
			return &syntax.Labelled{Formula: result.Formula, Label: label}
		}
		return node
	})
	with, _ := rollEverySequence(expr)
	without, _ := rollEverySequence(unfilled)
	return with[event{other: "fails"}] > without[event{other: "fails"}]+1e-12
}

// compareWithTheEngine returns the chance of the sequences that were cut short.
func compareWithTheEngine(t require.TestingT, notation string, expr syntax.Expr, odds Odds) (unknown float64) {
	rolled, unknown := rollEverySequence(expr)
	computed := events(odds)
	for event, chance := range rolled {
		require.GreaterOrEqual(t, computed[event]+1e-12, chance, "%s: %v", notation, event)
	}
	for event, chance := range computed {
		require.LessOrEqual(t, chance, rolled[event]+unknown+1e-12, "%s: %v", notation, event)
	}
	require.InDelta(t, 1, odds.mass()+odds.Failure, 1e-12, notation)
	return unknown
}

// event is a total, a verdict, or something else that can happen.
type event struct {
	total          float64
	verdict, other string
}

func events(odds Odds) map[event]float64 {
	chances := map[event]float64{{other: "fails"}: odds.Failure}
	for _, total := range odds.Totals {
		chances[event{total: total.Value}] = total.P
	}
	for _, verdict := range odds.Verdicts {
		chances[event{verdict: verdict.Label}] = verdict.P
	}
	if odds.Check != nil {
		chances[event{other: "success"}] = odds.Check.Success
		chances[event{other: "tie"}] = odds.Check.Tie
	}
	return chances
}

func rollEverySequence(expr syntax.Expr) (chances map[event]float64, unknown float64) {
	chances, unknown = map[event]float64{}, 1
	faces := solver.NewOdometer(expr)
	faces.Limit = 3000
	roller := engine.Roller{Source: faces}
	for more := true; more; more = faces.Turn() {
		roller.NextLine()
		result, err := roller.Roll(expr)
		if faces.RanOut(err) {
			continue
		}
		unknown -= faces.Chance()
		if err != nil {
			chances[event{other: "fails"}] += faces.Chance()
			continue
		}
		chances[event{total: result.Total}] += faces.Chance()
		if result.Label != "" {
			chances[event{verdict: result.Label}] += faces.Chance()
		}
		if result.Check != nil && result.Check.Success {
			chances[event{other: "success"}] += faces.Chance()
		}
		if result.Check != nil && result.Check.Margin == 0 {
			chances[event{other: "tie"}] += faces.Chance()
		}
	}
	return chances, max(unknown, 0)
}

// TestTandemsAgreeWithTheEngine goes through two pools by value and by rank, in ways
// that one tandem can answer and in ways that it cannot.
func TestTandemsAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	pool := rapid.SampledFrom([]string{"3d3", "2d4", "d3 + d4", "(d3-1)d3", "2dF", "3d3kh2", "2d{d2, 3}", "draw(2, d{1, 1, 2, 5})", "d4 + 1"})
	each := rapid.SampledFrom([]string{
		"for @v in @a: @v * count(@a = @v)", "for @v in @a + @b: count(@a >= @v) - count(@b < @v)", "for @v in @b: if count(@a = @v) = 0 then @v",
		"for @v in -1..5: count(@a + @b <> @v) + @v", "for @v in 2..count(@a): count(@b <= @v)", "for @v in @a: 6 / count(@b = @v)", "for @v in @a: d2 * @v",
		"for @i in 1..3: sign(highest(@a, @i) - highest(@b, @i))", "for @i in 2..4: highest(@b, @i) * @i - highest(@a, @i)", "for @i in 0..1: highest(@a, @i)",
		"for @i in 1..min(count(@a), count(@b)): if highest(@a, @i) > highest(@b, @i) then 1", "for @i in 1..3: if highest(@b, @i) = 0 then highest(@a, @i)",
		"for @i in 1..2: highest(@a, @i) + 1", "for @i in 1..2: lowest(@a, @i) - highest(@b, @i)", "for @v in 2d3: @v * count(@a > @v)",
		"for @i in 1..4: sign(lowest(@a, @i) - lowest(@b, @i))", "for @i in 1..3: highest(@a, @i) * @i - lowest(@a, @i)", "for @i in 2..3: lowest(@b, @i) + count(@a)",
		"for @i in 1..2: highest(@a, @i) - lowest(@a, @i) * lowest(@b, @i)",
	})
	call := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"sum", "max", "min"}).Draw(t, "function") + "(" + each.Draw(t, "for") + ")"
	})
	other := rapid.OneOf(call, rapid.SampledFrom([]string{"0", "@a", "lowest(@b)", "sets(@a, 2)", "count(@a + @b = 1)", "highest(@a + @b)", "count(@b > d2)"}),
		rapid.SampledFrom([]string{"keep(@a > 1)", "count(matched(@b))", "highest(cancel(@a, @b), 2)", "cancel(@b, @a)", "sets(keep(@b < 3), d2)", "lowest(matched(@a))"}))
	examples := lines(func(t *rapid.T) string {
		return fmt.Sprintf("let @a = %s, @b = %s in %s + 100*%s", pool.Draw(t, "a"), pool.Draw(t, "b"), call.Draw(t, "call"), other.Draw(t, "other"))
	})
	agreeWithTheEngine(t, examples)
	rapid.Check(t, func(t *rapid.T) { agreeWithoutExtras(t, examples.Draw(t, "example").Notation) })
}

// agreeWithoutExtras covers the later attempts, which only large rolls come to.
func agreeWithoutExtras(t *rapid.T, notation string) {
	expr := dicetest.Parse(t, notation)
	usual, err := compute(t.Context(), expr)
	require.NoError(t, err, notation)
	for _, forgone := range []solver.Extras{solver.GivingWay, solver.Tandems} {
		s := solver.New(t.Context(), chance.MaxWork, pool.Negligible)
		s.Forgoes = forgone
		solved, err := solve(s, expr)
		require.NoError(t, err, notation)
		require.InDeltaMapValues(t, events(usual), events(solved.findings().summarise(expr)), 1e-12, notation)
	}
}

// TestChosenDiceAgreeWithTheEngine asks several things at once of the dice that are chosen.
func TestChosenDiceAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	pool := rapid.SampledFrom([]string{"4d3", "2d4 + d3", "(d3-1)d3", "3dF", "4d3kh3", "3d{d2, 3}", "draw(3, d{1, 1, 2, 3, 3})", "3d3 * 2", "matched(4d3)"})
	chooser := rapid.SampledFrom([]string{"keep(%s <> 2)", "keep(%s > d2)", "matched(%s)", "straight(%s)", "straight(%s, 2)", "cancel(%s, 2d3)", "cancel(%s, d3 + d2)"})
	query := rapid.SampledFrom([]string{"@p", "count(@p)", "natural(@p)", "highest(@p)", "highest(@p, 3)", "lowest(@p, 2)", "sets(@p, 2)", "count(@p = 3)", "highest(@p + d2, 2)"})
	agreeWithTheEngine(t, lines(func(t *rapid.T) string {
		chosen := fmt.Sprintf(chooser.Draw(t, "chooser"), pool.Draw(t, "pool"))
		return fmt.Sprintf("let @p = %s in %s + 100*%s", chosen, query.Draw(t, "x"), query.Draw(t, "y"))
	}))
}

// TestCornersAgreeWithTheEngine has rules that random formulas seldom reach.
func TestCornersAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	say, verbs := []string{`@say(@x) = d{"{@x}"}`}, map[string][]string{"verb": {"steal", "steal or hide", "flee"}}
	for _, example := range []dicetest.Example{
		{Notation: "natural(2d3!kh2kl1 + d2)"},
		{Notation: "natural({d4, 2d2, d3}kh2sd)"},
		{Notation: "natural({draw(2, d3)}kh + d3, 3)"},
		{Notation: "natural(draw(2, d3) + d3, 3) + 10*natural(keep(d2 > 1) + d3, 3)"},
		{Notation: "repeat @p = 2d2 until highest(@p) = 2 in count(@p >= @rounds)"},
		{Notation: "count(d6 > (let @x = 0 in repeat @p = 2d2, @x = @x + keep(@p > 1) until @rounds = 2 in @x))"},
		{Notation: "count(3d{@verb} = steal)", Tables: verbs},
		{Notation: "count(@say(1) + @say(d{boon}) = boon)", Saved: say},
		{Notation: `count(2d{"boon {d2}", "bo{d2}on", "{d{boon, bane}}"} = boon)`},
		{Notation: `count(d{2d{boon, bane}, boon} = boon)`},
		{Notation: `count({3d{boon, bane, 2 boon}}kh2 = boon)`},
		{Notation: "d4 {1-2: if d2 = 1 then low else d3, 3: d{odd, 7}, 4: (let @a = d2 in high)}"},
		{Notation: "d3 * 0.1 * 3 {0.3: d4 one, 0.6..0.6: d2}"},
		{Notation: "let @a = d3 in @a * 0.1 * 3 {0.3: one, > 0.2 * @a + 0.2: three, = 0.2 * 3: two}"},
		{Notation: "let @a = d3, @b = d3 in @a * 0.1 + 0.2 {= @b * 0.1 + 0.1 + 0.1: alike, else: 5}"},
	} {
		roll, err := example.Resolve()
		require.NoError(t, err)
		odds, err := untimed.of(t.Context(), roll.Expr)
		require.NoError(t, err)
		assert.True(t, odds.Exact(), example.Notation)
		assert.Less(t, compareWithTheEngine(t, example.Notation, roll.Expr, odds), 0.02, example.Notation)
	}
}

// TestAQueryNeedsOnlyItsAnswer tries a function that has no Score, Fold, Trim or Range.
func TestAQueryNeedsOnlyItsAnswer(t *testing.T) {
	t.Parallel()
	spread := &query.Function{Name: "spread", Answer: func(dice []float64, _ query.Argument) float64 { return dice[len(dice)-1] - dice[0] }}
	for _, notation := range []string{"sum(4d6)", "sum(3d4rokh2)", "sum(2d6!kh2)", "let @a = 2d4, @b = 2d3 in sum(@a + @b) + 10*sum(@a)", "sum({2d4, d3}kh)"} {
		expr := syntax.Rewrite(dicetest.Parse(t, notation), func(node syntax.Expr) syntax.Expr {
			if sum, isQuery := node.(*syntax.Query); isQuery {
				return &syntax.Query{Function: spread, Of: sum.Of}
			}
			return node
		})
		odds, err := compute(t.Context(), expr)
		require.NoError(t, err, notation)
		assert.Less(t, compareWithTheEngine(t, notation, expr, odds), 0.05, notation)
	}
}

// It changes the table of modifiers, so it does not run in parallel.
func TestAModifierWithoutAFormulaIsLeftToTheEngine(t *testing.T) {
	forms := syntax.ModifierForms
	t.Cleanup(func() { syntax.ModifierForms = forms })
	syntax.ModifierForms = slices.Insert(slices.Clone(forms), 0, syntax.ModifierForm{Spelling: "floor", Kind: syntax.Min, Takes: syntax.RequiredNumber})
	for _, notation := range []string{"2d6floor5", "let @p = {d4, 2d6floor5}kh in @p"} {
		_, err := compute(t.Context(), dicetest.Parse(t, notation))
		require.ErrorIs(t, err, chance.ErrNoMethod, notation)
		assert.InDelta(t, 31.0/3, of(t, notation).Mean, 1e-12, notation)
	}
}
