package odds

import (
	"context"
	"flag"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
)

// Each # in these is a size, each $ another of them, and each @ a name that is in scope.
var (
	heavyForms = []string{
		"sum(for @n in 1..#: $)", "max(for @n in 1..d#: $)", "sum(for @n in #d#: $)", "{#x $}kh", "#d{#x $}", "($)*($)", "($)+($)/7",
		"let @n = $ in $", "let @n = #d# in sets(@n, 2)+count(@n >= @)+($)", "if ($) > ($) then ($) else $", `($) {1-#: "{@} and {@}", else: $}`,
		"repeat @n = $ until @n >= # in $", "let @n = 0 in repeat @n = @n + ($) until @n > #*# in @rounds*($)", "repeat @n = d#, @m = $ until @n = @m in @n*@m",
		"(($)%#+1)d#", "d(abs($)+1)",
	}
	heavyTerms = []string{
		"d6", "1", "@", "@*@", "d#", "#d#", "d#!", "#d#!!", "#d#kh#", "#d#uo", "d#000", "d{1..#}", "#d{#x a, b}", "draw(#, d1000)",
		"count(straight(#d#))", "highest(cancel(#d#, #d#))", "sets(#d#, 2)", "matched(#d#)",
	}
	heavySizes = []string{"999", "2", "6", "10", "30", "100", "300"}
)

// heavyLine lets each byte choose the next part of a line, since changing text at
// random seldom leaves one that is both valid and large.
func heavyLine(choices []byte) string {
	pick := func(from []string) string {
		if len(choices) == 0 {
			return from[0]
		}
		choice := from[int(choices[0])%len(from)]
		choices = choices[1:]
		return choice
	}
	var write func(depth int, names []string) string
	write = func(depth int, names []string) string {
		form := pick(heavyTerms)
		if depth < 3 && len(choices) > 0 && pick([]string{"form", "form", "term"}) == "form" {
			form = pick(heavyForms)
		}
		own, line := fmt.Sprint("@n", depth), ""
		for rest := strings.ReplaceAll(form, "@n", "\x00"); rest != ""; rest = rest[1:] {
			switch inScope := strings.Contains(line, ": ") || strings.Contains(line, " in "); {
			case rest[0] == 0:
				line += own
			case rest[0] == '#':
				line += pick(heavySizes)
			case rest[0] == '$' && inScope && strings.Contains(line, own):
				line += write(depth+1, append(slices.Clip(names), own))
			case rest[0] == '$':
				line += write(depth+1, names)
			case rest[0] == '@' && !strings.HasPrefix(rest, "@m") && !strings.HasPrefix(rest, "@rounds"):
				line += pick(append([]string{"3"}, names...))
			default:
				line += rest[:1]
			}
		}
		return line
	}
	return write(0, nil)
}

// peakMemory returns the most that the process holds during some work.
func peakMemory(work func()) (peak uint64) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(SoftMemoryLimit))
	debug.FreeOSMemory()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for {
		metrics.Read(samples)
		peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
		select {
		case <-done:
			return peak
		case <-time.After(5 * time.Millisecond):
		}
	}
}

const mostMemory = 300 << 20

// FuzzLimits holds the odds of any roll to their memory and, while it fuzzes, to their time.
func FuzzLimits(f *testing.F) {
	f.Add([]byte{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})
	f.Add([]byte{0, 0, 7, 4, 2, 5, 0, 0, 10, 4, 2, 5, 3, 1, 1})
	f.Fuzz(func(t *testing.T, choices []byte) {
		line := heavyLine(choices)
		roll, err := dicetest.TryResolve(line)
		if err != nil {
			t.Skip(err)
		}
		start := time.Now()
		assert.Less(t, peakMemory(func() { _, _ = (&Line{Rolls: 1}).Of(t.Context(), roll.Expr) }), uint64(mostMemory), line)
		if flag.Lookup("test.fuzz").Value.String() != "" {
			assert.Less(t, time.Since(start), 3*time.Second, line)
		}
	})
}

// It is not parallel, since it measures the process.
func TestWhatLoweringMakesSpendsTheBudget(t *testing.T) {
	for _, body := range []string{"sum(for @k in 1..1000: d6)", "{1000x d6}kh", "d{1000x a}", `d6 {1: a, 2: "{@i} {@j}"}`, "repeat @r = d6 until @r = 6 in @rounds"} {
		expr := dicetest.Resolve(t, "sum(for @i in 1..1000: sum(for @j in 1..1000: "+body+"))")
		var err error
		assert.Less(t, peakMemory(func() { _, err = Of(t.Context(), expr) }), uint64(mostMemory), body)
		require.ErrorIs(t, err, errTooLarge, body)
	}
}

func TestTheSolversListsAreLimited(t *testing.T) {
	for _, line := range []string{
		"repeat @a = d100, @b = d10000 until @a = @b in @a*@b",
		"let @n = 0 in repeat @n = @n + d300! until @n > 999*6 in @rounds*d6",
	} {
		assert.Less(t, peakMemory(func() { _, _ = compute(t.Context(), dicetest.Resolve(t, line)) }), uint64(mostMemory), line)
	}
}

func TestTooManyFillsAreListedAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []Verdict{{Label: "{@a} {@b}", P: 1}}, exact(t, `let @a = d1000, @b = d1000 in "{@a} {@b}"`).Verdicts)
}

func TestTheRollsOfALineShareItsTime(t *testing.T) {
	t.Parallel()
	line, expr := Line{Rolls: 3}, dicetest.Resolve(t, "2d6")
	_, err := line.Of(t.Context(), expr)
	require.NoError(t, err)
	line.spent = LineTime
	_, err = line.Of(t.Context(), expr)
	assert.ErrorIs(t, err, ErrLineTooSlow)
}

func TestFormulasThatRunOutOfTimeGiveWayToAnEstimate(t *testing.T) {
	t.Parallel()
	over, stop := context.WithTimeout(t.Context(), 0)
	defer stop()
	found, err := sampling{rolls: 1000, time: time.Minute}.after(t.Context(), over, dicetest.Resolve(t, "2d6"))
	require.NoError(t, err)
	assert.EqualValues(t, 1000, found.Samples)
}
