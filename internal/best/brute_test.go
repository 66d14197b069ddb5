package best

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/odds"
	"dicetui/internal/odds/solver"
	"dicetui/internal/parser"
	"dicetui/internal/random"
	"dicetui/internal/syntax"
)

func TestMain(m *testing.M) { dicetest.Seeded(m, 400) }

// brute plays a roll with the engine alone: every pick, and every sequence of faces after it.
type brute struct {
	*Question
	fixed *syntax.Change // in place of the best picks
	known map[string]outcome
	rolls int
}

// outcome is a play's worth, the chance of each total, and its first picks.
type outcome struct {
	worth
	totals map[float64]float64
	picks  []int
	uses   float64
}

var errTooMany = errors.New("too many sequences")

func (b *brute) try(play func() outcome) (found outcome, isSmall bool) {
	defer func() {
		if thrown := recover(); thrown != nil && thrown != errTooMany { //nolint:errorlint // it is thrown as it is
			panic(thrown)
		}
	}()
	b.known = map[string]outcome{}
	return play(), true
}

// rolling goes through the rolls that hold some dice, and plays on from each.
func (b *brute) rolling(held []*syntax.Drawn, times int) outcome {
	expr, _ := engine.Identify(b.expr, held)
	faces, all := solver.NewOdometer(expr), outcome{totals: map[float64]float64{}}
	faces.Limit = 5000
	for more := true; more; more = faces.Turn() {
		result, err := (&engine.Roller{Source: faces}).RollInFull(expr)
		if b.rolls++; faces.RanOut(err) || b.rolls > 3000 || result.Working.DiceCount() > 6 {
			panic(errTooMany)
		}
		one := outcome{worth: worth{canFail: true}}
		if err == nil {
			one = b.playing(&result, times)
		}
		all.add(one.worth, faces.Chance())
		for total, p := range one.totals {
			all.totals[total] += p * faces.Chance()
		}
		all.uses += faces.Chance() * float64(min(len(one.picks), 1))
	}
	return all
}

func (b *brute) playing(result *engine.Result, times int) outcome {
	ending := odds.EndingOf(b.expr, result)
	if !slices.ContainsFunc(b.fresh.All, func(known odds.Ending) bool { return known.Filled == ending.Filled }) {
		ending.Filled = ""
	}
	best := outcome{worth: b.goal.worthOfOne(ending), totals: map[float64]float64{result.Total: 1}}
	if times == 0 {
		return best
	}
	dice := result.Working.LineDice()
	after := func(picks []engine.Pick) (found outcome) {
		held := result.Working.Pick(picks).Held()
		key := fmt.Sprint(times)
		for _, drawn := range held {
			key += fmt.Sprint(drawn.ID, drawn.Turns, drawn.Shape, drawn.Chains)
		}
		if _, isKnown := b.known[key]; !isKnown {
			b.known[key] = b.rolling(held, times-1)
		}
		found = b.known[key]
		for place, pick := range picks {
			if pick.How != 0 {
				found.picks = append(found.picks, place)
			}
		}
		return found
	}
	if b.fixed != nil {
		picks, _ := engine.PicksOf(dice, *b.fixed)
		return after(picks)
	}
	isFree := b.free(dice, b.rule.Among)
	for set := 1; set < 1<<len(dice); set++ {
		picks, count := make([]engine.Pick, len(dice)), 0
		for place := range picks {
			if set&(1<<place) != 0 {
				picks[place].How, count = engine.Picked, count+1
				if !isFree[place] {
					count += len(dice) + b.rule.Most
				}
			}
		}
		if count > b.rule.Most {
			continue
		}
		found := after(picks)
		order := cmp.Or(b.goal.compare(option{found.worth, count}, option{best.worth, len(best.picks)}),
			slices.CompareFunc(termsAndFaces(dice, found.picks), termsAndFaces(dice, best.picks), slices.Compare), slices.Compare(found.picks, best.picks))
		if order < 0 {
			best = found
		}
	}
	return best
}

func termsAndFaces(dice []engine.LineDie, places []int) (keys [][]float64) {
	for _, place := range places {
		die := dice[place]
		key := []float64{float64(slices.IndexFunc(dice, func(other engine.LineDie) bool { return other.Drawn == die.Drawn })), die.Value}
		if die.Past != nil && die.Side != 0 {
			key[1] = float64(die.Side)
		}
		keys = append(keys, key)
	}
	slices.SortFunc(keys, slices.Compare)
	return keys
}

// smallRolls are those of every kind, and as often pools of a fixed size.
func smallRolls() *rapid.Generator[dicetest.Example] {
	return rapid.OneOf(dicetest.Rolls(1), rapid.Custom(func(t *rapid.T) dicetest.Example {
		pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
		pool := func() string {
			return pick("2d3", "2d4", "3d2", "d4", "2d4kh", "2d3ro1", "2d4min2ro<3", "2d{0,1,1}", "2d{1 boon, 1 bane, 2}", "2dF")
		}
		question := func(name string) string {
			return fmt.Sprintf(pick("%s", "count(%s >= 3)", "count(%s = 1)", "highest(%s)", "sets(%s, 2)", "count(%s = boon)", "(%s %% 2)", "count(keep(%s < 3))"), name)
		}
		return dicetest.Example{Notation: pick(
			"let @a = "+pool()+", @b = "+pool()+" in "+question("@a")+pick(" + ", " * ", " - ", " / ")+question("@b")+pick("", " vs 2", " vs <= 1", " vs d2"),
			"let @a = "+pool()+" in "+question("@a")+" {1-: miss, 2: "+question("@a")+" weak hit, else: "+pick("hit", "d2 hit", `"hit for {@a}"`)+"}",
			pool()+" vs "+pick("3", "d4")+" then "+pool()+pick("", " else d2"),
			pick("3d4>=3", "3d4>=4f=1", "4d3kh2", "{2d3 + d4}kh2", "d(d3)", "3d3kh2>=2")+pick("", " vs 2"),
		)}
	}))
}

// askAtRandom returns nil for a roll that suits neither the notation nor the goal.
func askAtRandom(t *rapid.T, times ...int) (q *Question, line string) {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
	example := smallRolls().Draw(t, "example")
	roll, err := example.Resolve()
	if err != nil {
		return nil, ""
	}
	line = fmt.Sprintf("reroll best%s%s%s, %d times", pick("", "", " 1", " 2"), pick("", "", "", " of <3", " of lowest 2", " of all", " of a", " of b-c", " of a c", " of d2 @a 2"),
		pick(" for high", " for low", " for >= 3", " for < 2", "", " for hit", " for not failure", " for boon or success"), rapid.SampledFrom(times).Draw(t, "times"))
	change, err := parser.ParseChange(line)
	require.NoError(t, err)
	rule := RuleOf(change.Best, nil, 0)
	if q, err = Ask(t.Context(), roll.Expr, rule); err != nil {
		rule.Goal = forHigh
		q, err = Ask(t.Context(), roll.Expr, rule)
	}
	if err != nil || failsInAFill(q) {
		return nil, ""
	}
	return q, example.String() + "; " + line
}

// failsInAFill is for the rolls that the engine fails on, and the odds do not.
func failsInAFill(q *Question) bool {
	b := brute{Question: q}
	all, isSmall := b.try(func() outcome { return b.rolling(nil, 0) })
	return isSmall && all.mass < q.goal.worthOf(&q.fresh).mass-1e-9
}

func requireSame(t *rapid.T, want outcome, advice Advice, line string) {
	require.InDelta(t, advice.Goal.value(want.worth), advice.Value, 1e-9, line)
	totals := map[float64]float64{}
	for _, total := range advice.Odds.Totals {
		totals[total.Value] = total.P
	}
	require.InDeltaMapValues(t, want.totals, totals, 1e-9, line)
}

// mostlyCompared keeps a property from passing only because its rolls are refused.
func mostlyCompared(t *testing.T, compare func(*rapid.T) bool) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	var checks, compared int
	rapid.Check(t, func(t *rapid.T) {
		if checks++; compare(t) {
			compared++
		}
	})
	assert.Greater(t, compared, checks/4)
}

func TestAdviceAgreesWithTryingEveryPick(t *testing.T) {
	mostlyCompared(t, func(t *rapid.T) bool {
		q, line := askAtRandom(t, 1, 1, 2, 3)
		if q == nil {
			return false
		}
		expr, _ := engine.Identify(q.expr, nil)
		dice := engine.Random{Rand: random.Seed(rapid.IntRange(0, 99).Draw(t, "seed")).Dice()}
		result, err := (&engine.Roller{Source: dice}).RollInFull(expr)
		if err != nil || result.Working.DiceCount() > 6 {
			return false
		}
		b := brute{Question: q}
		want, isSmall := b.try(func() outcome { return b.playing(&result, q.rule.Times) })
		advice, err := q.Rolled(t.Context(), result.Working)
		if !isSmall || q.rule.Times > 1 && isRefusal(err) {
			return false
		}
		line += " on " + result.Working.String()
		require.NoError(t, err, line)
		require.Equal(t, want.picks, advice.Picks, line)
		requireSame(t, want, advice, line)
		return true
	})
}

func TestFreshPlayAgreesWithTryingEveryPick(t *testing.T) {
	mostlyCompared(t, func(t *rapid.T) bool {
		q, line := askAtRandom(t, 1, 2)
		if q == nil {
			return false
		}
		advice, err := Fresh(t.Context(), q.expr, q.rule)
		b := brute{Question: q}
		want, isSmall := b.try(func() outcome { return b.rolling(nil, q.rule.Times) })
		if !isSmall || isRefusal(err) {
			return false
		}
		require.NoError(t, err, line)
		requireSame(t, want, advice, line)
		require.InDelta(t, want.uses, advice.Uses, 1e-9, line)
		return true
	})
}

func isRefusal(err error) bool {
	_, isOfPick := errors.AsType[*parser.Error](err)
	_, isLarge := errors.AsType[*TooLargeError](err)
	return isOfPick || isLarge || errors.Is(err, ErrNotFixed) || errors.Is(err, ErrLettersMove) || errors.Is(err, errNoFormula) || errors.Is(err, errRankedAside) || errors.Is(err, errUnforeseen)
}

func TestAFixedRuleAgreesWithPlayingIt(t *testing.T) {
	mostlyCompared(t, func(t *rapid.T) bool {
		q, line := askAtRandom(t, 1)
		if q == nil {
			return false
		}
		rule := rapid.SampledFrom([]string{"reroll <3", "reroll 1", "reroll lowest", "reroll highest 2", "keep 2+", "keep highest", "reroll all", "reroll 1=2, 3", "reroll @a"}).Draw(t, "rule")
		change, _ := parser.ParseChange(rule)
		advice, err := Fixed(t.Context(), q.expr, change)
		if isRefusal(err) || err != nil && advice.Goal != nil { // or it always fails
			return false
		}
		require.NoError(t, err, line+"; "+rule)
		q.goal = advice.Goal
		b := brute{Question: q, fixed: &change}
		want, isSmall := b.try(func() outcome { return b.rolling(nil, 1) })
		if isSmall {
			requireSame(t, want, advice, line+"; "+rule)
		}
		return isSmall
	})
}
