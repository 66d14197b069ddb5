package odds

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/odds/chance"
	"dicetui/internal/odds/pool"
	"dicetui/internal/odds/solver"
	"dicetui/internal/text"
)

// spelling is a part of a formula, written in place and with names.
type spelling struct {
	inPlace, named string
	rolls          bool // dice of its own, so that two alike are two rolls
}

// namer writes formulas over large pools, and names some of their parts.
type namer struct {
	*rapid.T
	values   []string
	earlier  []spelling // dice that are made of @p and @r alone
	bindings string
}

func (n *namer) pick(choices ...string) string { return rapid.SampledFrom(choices).Draw(n.T, "") }

func (n *namer) part(format string, rolls bool, parts ...spelling) spelling {
	whole := spelling{format, format, rolls}
	for _, part := range parts {
		whole = spelling{strings.Replace(whole.inPlace, "_", part.inPlace, 1), strings.Replace(whole.named, "_", part.named, 1), whole.rolls || part.rolls}
	}
	place := slices.Index(n.values, whole.named)
	if place < 0 || whole.rolls {
		if n.pick("name", "leave") == "leave" {
			return whole
		}
		place, n.values = len(n.values), append(n.values, whole.named)
		n.bindings += fmt.Sprintf(", @v%d = %s", place, whole.named)
	}
	whole.named = fmt.Sprint("@v", place)
	return whole
}

func (n *namer) dice(depth int) (dice spelling) {
	switch kind := n.pick("bound", "again", "chosen", "chosen", "cancel", "sum", "fresh", "counted"); {
	case kind == "again" && n.earlier != nil:
		return rapid.SampledFrom(n.earlier).Draw(n.T, "")
	case kind == "fresh":
		return n.part(n.pick("15d6", "9d10kh4", "14d6ro1", "10d{0, 1, 1000000}"), true)
	case kind == "bound" || depth == 0:
		name := n.pick("@p", "@r")
		return spelling{inPlace: name, named: name}
	case kind == "counted":
		return n.part("(count(_ >= 5))d6", true, n.dice(depth-1))
	case kind == "cancel" || kind == "sum":
		dice = n.part(map[string]string{"cancel": "cancel(_, _)", "sum": "(_ + _)"}[kind], false, n.dice(0), n.dice(0))
	default:
		dice = n.part(n.pick("keep(_ >= 7)", "matched(_)"), false, n.dice(depth-1))
	}
	if !dice.rolls {
		n.earlier = append(n.earlier, dice)
	}
	return dice
}

func (n *namer) number(depth int) spelling {
	if depth == 0 || n.pick("question", "more", "more") == "question" {
		return n.part(n.pick("count(_)", "count(_ = 1)", "highest(_)", "lowest(_)", "sets(_, 2)", "sum(for @v in _: 1)"), false, n.dice(2))
	}
	return n.part(n.pick("(_ + _)", "(_ - _)", "max(_, _)", "(if _ > 2 then _)",
		"(let @left = _, @hp = _ in repeat @hp = @hp - d3, @left = @left - 1 until @left <= 0 in max(@hp, 0))",
		"(let @hp = _ in repeat @hp = @hp - d3 until @hp <= 0 in @rounds + _)", "d{_, _}"), true, n.number(depth-1), n.number(depth-1))
}

func TestNamingAPartKeepsItExact(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	var checks, compared int
	rapid.Check(t, func(t *rapid.T) {
		checks++
		n := namer{T: t}
		formula := n.number(2)
		const pools = "let @p = 12d10, @r = 6d10"
		inPlace := dicetest.Parse(t, pools+" in "+formula.inPlace)
		quick := solver.New(t.Context(), chance.MaxWork/50, pool.Negligible)
		solved, err := solve(quick, inPlace)
		if err != nil {
			return
		}
		compared++
		notation := pools + n.bindings + " in " + formula.named
		named, err := compute(t.Context(), dicetest.Parse(t, notation))
		require.NoError(t, err, notation)
		require.InDeltaMapValues(t, chances(solved.findings().summarise(inPlace).Totals), chances(named.Totals), 1e-12, notation)
	})
	assert.Greater(t, compared, checks/3, "most of the comparisons must mean something")
}

func TestNamedValuesAgreeWithTheirOtherSpelling(t *testing.T) {
	t.Parallel()
	for _, c := range dicetest.ReadCases[namedCase](t, "testdata/named.jsonl") {
		odds := exact(t, c.Notation)
		assert.InEpsilon(t, c.Mean, odds.Mean, 1e-9, c.Notation)
		if c.StdDev != 0 {
			assert.InEpsilon(t, c.StdDev, odds.StdDev, 1e-9, c.Notation)
		}
	}
}

type namedCase struct {
	Notation     string
	Mean, StdDev float64
}

func TestNamesAroundLoopsAndChosenDice(t *testing.T) {
	t.Parallel()
	const wounding = `, @hp = 3, @dead = 0 in repeat @hp = @hp - (if @left > 0 then d3), @dead = @dead + (if @hp <= 0 then 1),
		@hp = (if @hp <= 0 then 3 else @hp), @left = @left - 1 until @left <= 0 in @dead`
	for named, other := range map[string]string{
		"let @a = 10d100, @hp = 100 in repeat @hp = @hp - d6 until @hp <= 0 in @a + @rounds":           "let @hp = 100 in repeat @hp = @hp - d6 until @hp <= 0 in 10d100 + @rounds",
		"let @a = 20d100, @b = 20d100, @c = 20d100 in d{1, @a + @b + @c}":                              "d{1, 60d100}",
		"let @a = (5d6+5)d6, @w = (count(@a >= 3) + count(@a = 6))d6>=4, @left = (@w)d6>=4" + wounding: "let @left = (((5d6+5)d{0, 0, 1, 1, 1, 2})d6>=4)d6>=4" + wounding,
		"let @a = 9d10, @e = 8d10 in count(cancel(@a, @e)) + count(@a = 1)":                            "let @a = 9d10, @e = 8d10 in count(cancel(@a, @e)) + count(@a = 1) + 0*count(@e)",
		"let @a = 12d10, @e = 12d10 in lowest(cancel(@a, @e))":                                         "lowest(cancel(12d10, 12d10))",
		"let @p = 12d10, @t = 7, @q = keep(@p >= @t) in count(@q) + highest(@q) + 100*count(@p = 1)":   "let @p = 12d10 in count(@p >= 7) + highest(keep(@p >= 7)) + 100*count(@p = 1)",
	} {
		solved, err := solve(solver.New(t.Context(), chance.MaxWork, pool.Negligible), dicetest.Parse(t, text.OneLine(named)))
		require.NoError(t, err, "at the first attempt: %s", named)
		assert.InEpsilon(t, exact(t, text.OneLine(other)).Mean, measure(solved.results, nil).Mean, 1e-9, named)
	}
}

func TestANameThatMayFailFailsEvenIfItsUseIsPassedBy(t *testing.T) {
	assert.InDelta(t, 1.0/3, exact(t, "let @x = 1/dF in if d2 = 1 then @x").Failure, 1e-15)

	s := solver.New(t.Context(), chance.MaxWork, pool.Negligible)
	s.Forgoes = solver.Remembering
	solved, err := solve(s, dicetest.Parse(t, "let @n = dF, @x = 1/@n in if @n = 1 then @x"))
	require.NoError(t, err)
	assert.InDelta(t, 2.0/3, solved.results.Mass(), 1e-15)
}

func TestANameThatOnlySeemsAbleToFailGoesIntoItsBranch(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	const body = "d{max(sets((count(keep(6d10 >= 7) >= 5))d6, 2), sum(for @v in keep(%s >= 7): 1)), 12}"
	named := exact(t, "let @n = (count(15d6 >= 5))d6, @x = "+fmt.Sprintf(body, "@n")+" in @x")
	assert.InEpsilon(t, exact(t, fmt.Sprintf(body, "(count(15d6 >= 5))d6")).Mean, named.Mean, 1e-9)
}

func TestFacesThatAreFarApartAreExact(t *testing.T) {
	for notation, mean := range map[string]float64{
		"20d{0,1,1000000}":             20 * 1000001.0 / 3,
		"20d{0,1,1000000}ro0":          20 * 1000001.0 * 4 / 9,
		"(d20)d{0,1,1000000}":          10.5 * 1000001.0 / 3,
		"2d{0,1,1000000}kh":            (3 + 5*1000000.0) / 9,
		"3d{0,1,1000000}dl1":           1000001 - (7+1000000.0)/27,
		"{3x d2*1000000+d2}dl1":        3*1500001.5 - (37*1000001+19*1000002+7*2000001+2000002.0)/64,
		"draw(2, d{0, 1, 1000000000})": 2 * 1000000001.0 / 3,
		"4d{0,1,1000000}!":             4 * 1000001.0 / 2,
		"4d{0,1,1000000}!!":            4 * 1000001.0 / 2,
		"100d{0,1000000,2000000}":      100 * 1000000,
	} {
		odds, err := compute(t.Context(), dicetest.Parse(t, notation))
		if assert.NoError(t, err, notation) {
			assert.InEpsilon(t, mean, odds.Mean, 1e-9, notation)
		}
	}
}

func BenchmarkNamedValues(b *testing.B) {
	for i, c := range dicetest.ReadCases[namedCase](b, "testdata/named.jsonl") {
		b.Run(fmt.Sprint(i+1), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				exact(b, c.Notation)
			}
		})
	}
}

// TestNamesMayStayOrGo covers the later attempts, which only large rolls come to.
func TestNamesMayStayOrGo(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		example := dicetest.Rolls(2).Draw(t, "example")
		roll, err := example.Resolve()
		if err != nil {
			return
		}
		var all []map[event]float64
		for _, forgone := range []solver.Extras{solver.Inlining, 0, solver.Remembering} {
			s := solver.New(t.Context(), chance.MaxWork/10, pool.Negligible)
			s.Forgoes = forgone
			if solved, err := solve(s, roll.Expr); err == nil {
				all = append(all, events(solved.findings().summarise(roll.Expr)))
			}
		}
		for i := 1; i < len(all); i++ {
			for event, p := range all[0] {
				require.InDelta(t, p, all[i][event], 1e-9, "%s: %v", example, event)
			}
		}
	})
}
