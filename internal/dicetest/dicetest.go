// Package dicetest holds what the tests of several packages share.
package dicetest

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/resolve"
	"dicetui/internal/syntax"
)

// Seeded runs a package's tests, with that many checks of each property. They
// are the same on every run, unless -rapid.seed says otherwise.
func Seeded(m *testing.M, checks int) {
	_ = flag.Set("rapid.checks", strconv.Itoa(checks))
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// SkipUnderRace leaves a slow test out of the run with -short, which is the race detector's.
// It is for tests that share nothing between goroutines, where that could find nothing.
func SkipUnderRace(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and nothing in it can race")
	}
}

// Parse returns the resolved expression of a line with one roll.
func Parse(t require.TestingT, notation string) syntax.Expr { return Resolve(t, notation) }

// Resolve is Parse for a line that uses the rolls which other lines save.
func Resolve(t require.TestingT, notation string, saved ...string) syntax.Expr {
	roll, err := TryResolve(notation, saved...)
	require.NoError(t, err, notation)
	return roll.Expr
}

// TryResolve returns the first roll of a line, or its fault.
func TryResolve(notation string, saved ...string) (resolve.Roll, error) {
	return Example{Notation: notation, Saved: saved}.Resolve()
}

// ReadCases reads a file that has a JSON object on each line.
func ReadCases[Case any](t testing.TB, path string) (cases []Case) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var c Case
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

// AssertFair makes a chi-squared test of counts against their chances. Fair
// counts fail it less than once in ten thousand seeds.
func AssertFair(t *testing.T, counts []int, chances []float64) {
	t.Helper()
	var trials, statistic float64
	for _, count := range counts {
		trials += float64(count)
	}
	for i, chance := range chances {
		statistic += math.Pow(float64(counts[i])-trials*chance, 2) / (trials * chance)
	}
	// Wilson and Hilferty's approximation, at 4 standard deviations.
	freedom := float64(len(chances) - 1)
	assert.Less(t, statistic, freedom*math.Pow(1-2/(9*freedom)+4*math.Sqrt(2/(9*freedom)), 3), "counts %v", counts)
}
