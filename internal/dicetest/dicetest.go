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
	"pgregory.net/rapid"

	"dicetui/internal/parser"
)

// Seeded runs a package's tests, with that many checks of each property. They
// are the same on every run, unless -rapid.seed says otherwise.
func Seeded(m *testing.M, checks int) {
	_ = flag.Set("rapid.checks", strconv.Itoa(checks))
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// Parse returns the expression of a line with one roll.
func Parse(t require.TestingT, notation string) parser.Expr {
	line, err := parser.Parse(notation)
	require.NoError(t, err, notation)
	return line.Rolls[0].Expr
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

// Notation generates valid expressions with every feature, on dice small enough
// to go through every sequence of faces.
func Notation(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string { return expression(t, depth) })
}

func pick(t *rapid.T, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }

// maybe picks nothing two times in three.
func maybe(t *rapid.T, choices ...string) string {
	return pick(t, "", "", pick(t, choices...))
}

func expression(t *rapid.T, depth int) string {
	inner := func() string { return expression(t, depth-1) }
	if depth == 0 {
		return pick(t, dice(t), dice(t), pick(t, "2", "3", "0.5", "0"))
	}
	switch pick(t, "operation", "dice", "group", "lone group", "call", "negation", "parens") {
	case "operation":
		return inner() + pick(t, "+", "-", "*", "/", "%") + inner()
	case "group":
		return "{" + inner() + ", " + inner() + maybe(t, ", d2", ", 2") + "}" + target(t) + selection(t)
	case "lone group":
		return "{" + inner() + pick(t, "+", "-", "*") + inner() + "}" + target(t) + selection(t)
	case "call":
		if function := pick(t, "floor", "abs", "round", "sqrt", "min", "max"); function != "min" && function != "max" {
			return function + "(" + inner() + ")"
		}
		return pick(t, "min", "max") + "(" + inner() + ", " + inner() + ")"
	case "negation":
		return "(-(" + inner() + "))"
	case "parens":
		return "(" + inner() + ")" + maybe(t, "^2", "^d2")
	}
	return dice(t)
}

func dice(t *rapid.T) string {
	return pick(t, "2", "", "3", "(d2)", "(d3-1)") + "d" + pick(t, "3", "2", "4", "F", "F.1", "(d2+1)") +
		target(t) +
		maybe(t, "min2", "max2", "min1.5", "min3max2") +
		maybe(t, "!", "!!", "!p", "!!p", "!=1", "!!<2", "!p>2") +
		maybe(t, "ro", "r", "ro>1", "r=2r=3") +
		maybe(t, "", "uo", "u=1", "uo>1") +
		selection(t) + maybe(t, "cs", "cf<2", "sd")
}

func target(t *rapid.T) string { return maybe(t, ">=2", ">2f<2", "<>2", "<=1f=3") }

func selection(t *rapid.T) string {
	return pick(t, "", "kh1", "kl2", "dl1", "dh1", "kh2dh1", "dl1dh1", "kh2")
}
