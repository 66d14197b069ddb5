package odds

import (
	"cmp"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/library"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
)

// peerCase is a distribution that Icepool 2.2.2 computed, and the time it took.
type peerCase struct {
	Name, Notation              string
	Saved                       []string
	Mean                        float64
	Outcomes                    [][2]float64
	Verdicts, Filled            map[string]float64
	StdDev, Success, Tie, Fails *float64
	PeerMS                      float64 `json:"peer_ms"`
}

// names returns the case's saved rolls, and the built-in systems.
func (c peerCase) names(t testing.TB) resolve.Lookup {
	saved := resolve.Definitions{}
	for _, definition := range c.Saved {
		require.NoError(t, saved.Define(definition))
	}
	systems, err := library.Open(library.Options{})
	require.NoError(t, err)
	return resolve.Chain{saved, systems}
}

func (c peerCase) odds(t testing.TB, names resolve.Lookup) Odds {
	line, err := parser.Parse(c.Notation)
	require.NoError(t, err, c.Notation)
	resolved, err := resolve.Line(line, resolve.World{Definitions: names})
	require.NoError(t, err, c.Notation)
	odds, err := compute(t.Context(), resolved.Rolls[0].Expr)
	require.NoError(t, err, c.Notation)
	return odds
}

func TestFormulasAgreeWithIcepool(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"odds", "rules-odds", "questions"} {
		for _, c := range dicetest.ReadCases[peerCase](t, "testdata/"+file+".jsonl") {
			c.check(t, c.odds(t, c.names(t)))
		}
	}
}

func (c peerCase) check(t *testing.T, odds Odds) {
	assert.InDelta(t, c.Mean, odds.Mean, 1e-7*max(math.Abs(c.Mean), 1), c.Notation)
	assert.InDelta(t, 1, odds.mass()+odds.Failure, 1e-13, c.Notation)
	ours := chances(odds.Totals)
	for _, total := range c.Outcomes {
		require.InDelta(t, total[1], ours[total[0]], 1e-10, "%s = %v", c.Notation, total[0])
	}
	filled := map[string]float64{}
	for _, verdict := range odds.Verdicts {
		filled[verdict.Label] = verdict.P
		for _, each := range verdict.Filled {
			filled[each.Label] = each.P
		}
	}
	for label, chance := range c.Filled {
		assert.InDelta(t, chance, filled[label], 1e-10, "%s: %s", c.Notation, label)
	}
	if c.Filled == nil && c.Verdicts != nil {
		assert.InDeltaMapValues(t, c.Verdicts, verdictChances(odds), 1e-10, c.Notation)
	}
	if c.StdDev != nil {
		assert.InEpsilon(t, *c.StdDev, odds.StdDev, 1e-7, c.Notation)
	}
	if c.Fails != nil {
		assert.InDelta(t, *c.Fails, odds.Failure, 1e-10, c.Notation)
	}
	if c.Success != nil {
		assert.InDelta(t, *c.Success, odds.Check.Success, 1e-10, c.Notation)
	}
	if c.Tie != nil {
		assert.InDelta(t, *c.Tie, odds.Check.Tie, 1e-10, c.Notation)
	}
}

func BenchmarkPeerCases(b *testing.B) { benchmarkAgainstIcepool(b, "testdata/odds.jsonl", 0) }
func BenchmarkRules(b *testing.B)     { benchmarkAgainstIcepool(b, "testdata/rules-odds.jsonl", 0) }
func BenchmarkQuestions(b *testing.B) { benchmarkAgainstIcepool(b, "testdata/questions.jsonl", 50) }

// benchmarkAgainstIcepool reports how many times faster than Icepool each case is, and
// last the geometric mean of that, over the cases that take it more than some
// milliseconds. The time includes parsing the line, and resolving it.
func benchmarkAgainstIcepool(b *testing.B, path string, overMS float64) {
	ratios := map[string]float64{}
	for _, c := range dicetest.ReadCases[peerCase](b, path) {
		b.Run(cmp.Or(c.Name, c.Notation), func(b *testing.B) {
			names := c.names(b)
			b.ReportAllocs()
			for b.Loop() {
				c.odds(b, names)
			}
			ratio := c.PeerMS * float64(time.Millisecond) * float64(b.N) / float64(b.Elapsed())
			if b.ReportMetric(ratio, "×Icepool"); c.PeerMS > overMS {
				ratios[c.Notation] = ratio
			}
		})
	}
	b.Run("geometric mean", func(b *testing.B) {
		var logs float64
		for _, ratio := range ratios {
			logs += math.Log(ratio)
		}
		b.ReportMetric(math.Exp(logs/float64(len(ratios))), "×Icepool")
	})
}
