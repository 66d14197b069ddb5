package library

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/odds"
)

// exactOdds returns the chance of each total, and of each verdict as it is written.
func exactOdds(t testing.TB, lib *Library, notation string) (totals map[float64]float64, verdicts map[string]float64) {
	t.Helper()
	expr, err := compile(notation, lib, nil)
	require.NoError(t, err)
	found, err := odds.Of(t.Context(), expr)
	require.NoError(t, err)
	require.Zero(t, found.Samples, "%s is estimated", notation)
	totals = map[float64]float64{}
	for _, total := range found.Totals {
		totals[total.Value] = total.P
	}
	verdicts = map[string]float64{}
	for _, verdict := range found.Verdicts {
		verdicts[verdict.Label] = verdict.P
	}
	return totals, verdicts
}

func TestTheCasesOfOdds(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{})
	for _, c := range readCases[struct {
		Notation string
		Outcomes [][2]float64
		Verdicts map[string]float64
	}](t, "systems-odds.jsonl") {
		t.Run(c.Notation, func(t *testing.T) {
			t.Parallel()
			want := map[float64]float64{}
			for _, pair := range c.Outcomes {
				want[pair[0]] = pair[1]
			}
			totals, verdicts := exactOdds(t, lib, c.Notation)
			assertSameChances(t, want, totals)
			assertSameChances(t, c.Verdicts, verdicts)
		})
	}
}

func TestTheOddsOfWeightsAndLists(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{Paths: []string{"testdata/notes"}})
	for _, c := range readCases[struct {
		Notation string
		Verdicts map[string]float64
	}](t, "notes-odds.jsonl") {
		_, verdicts := exactOdds(t, lib, c.Notation)
		assertSameChances(t, c.Verdicts, verdicts)
	}
}

func TestAFaceWithoutARowIsAGapAtEitherEnd(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{Paths: []string{"testdata/notes"}})
	for notation, want := range map[string]map[string]float64{
		"@high":          {"near": 0.25, "far": 0.25},
		"@high(d8+4)":    {"near": 0.25, "far": 0.75},
		"@high(d8-4)":    {},
		"@short":         {"dragon": 1.0 / 36, "nothing": 32.0 / 36, "angel": 2.0 / 36},
		"@short(2d6-10)": {"dragon": 1},
	} {
		_, verdicts := exactOdds(t, lib, notation)
		delete(verdicts, "")
		assertSameChances(t, want, verdicts)
	}
}

func TestTheOddsOfEachSystemAreThoseOfItsRolls(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{})
	for notation := range ruleBooks {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			wantTotals, wantVerdicts := map[float64]float64{}, map[string]float64{}
			for rolled, chance := range rollEveryWay(t, notation, func(result engine.Result) string { return result.Label }) {
				wantTotals[float64(rolled.total)] += chance
				wantVerdicts[rolled.verdict] += chance
			}
			delete(wantVerdicts, "")
			totals, verdicts := exactOdds(t, lib, notation)
			assertSameChances(t, wantTotals, totals)
			assertSameChances(t, wantVerdicts, verdicts)
		})
	}
}

// largestRolls is about the most that comes up in play.
var largestRolls = []string{
	"@blades(8)", "@coc(75, -2)", "@daggerheart(5+d6, 20)", "@dnd.attack(d20+11+d4, 19, 2d6+10d6+5d8+5, 19) adv",
	"@dnd.save(d20+5, 19, 40d6)", "@fate(4, 4dF+3)", "@genesys(3, 3, 3, 2, 2, 2)", "@ironsworn(4)", "@pf2(2d20kh+30, 45)",
	"@savage(12, 2)", "@shadowrun(30)", "@v5(15, 5, 6)", "@wod(15, 7, 1)", "@yearzero(6, 5, 3)", "@yearzero.push(6, 5, 3)",
}

func TestTheOddsAreExactAtTheSizesThatPeoplePlay(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{})
	for _, notation := range largestRolls {
		t.Run(notation, func(t *testing.T) {
			t.Parallel()
			totals, _ := exactOdds(t, lib, notation)
			assert.NotEmpty(t, totals)
		})
	}
}

func TestTheOddsOfATableListItsRows(t *testing.T) {
	t.Parallel()
	_, verdicts := exactOdds(t, open(t, Options{Folder: "testdata/tables"}), "@forest_road.encounters")
	assertSameChances(t, map[string]float64{
		"2d4 wolves": 3. / 8, "A cairn hiding [[Forest Road#^finds]]": 1. / 8, "A lost tinker": 2. / 8, "Only @weather": 2. / 8,
	}, verdicts)
}

func BenchmarkOddsOfSystems(b *testing.B) {
	lib := open(b, Options{})
	for _, notation := range largestRolls {
		b.Run(notation, func(b *testing.B) {
			for b.Loop() {
				exactOdds(b, lib, notation)
			}
		})
	}
}
