package session

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/history"
	"dicetui/internal/parser"
)

// storeUnchecked saves a roll as an earlier release may have.
func storeUnchecked(t *testing.T, s *Session, line string) {
	signature, notation, _ := strings.Cut(strings.TrimPrefix(line, "@"), " = ")
	name, _, _ := strings.Cut(signature, "(")
	roll := history.SavedRoll{Name: name, Parameters: signature[len(name):], Notation: notation}
	require.NoError(t, s.History.Write(history.Changes{Saved: []history.SavedRoll{roll}}))
}

func faultOf(t *testing.T, s *Session, line string) (fault *parser.Error, fixes []string) {
	_, err := s.Read(line)
	require.ErrorAs(t, err, &fault, line)
	for _, fix := range fault.Fixes {
		fixes = append(fixes, fix.Line)
	}
	return fault, fixes
}

func TestAFixIsCertainWhereALineHasNoOtherMeaning(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	mustPlay(t, s, "@move = @pbta(1)")
	for line, want := range map[string]string{
		"@pbta+2":                        "@pbta(bonus: 2)",
		"@move - d4 # cursed":            "@move(bonus: -d4) # cursed",
		"@pbta(bonus: 1)+2":              "@pbta(bonus: 1+2)",
		"d4; 2x 1 + @pbta(1) [cool] + 2": "d4; 2x @pbta(1, bonus: 1+2) [cool]",
		"@new = @pbta + 2":               "@new = @pbta(bonus: 2)",
		"highest(d6, d8)+1":              "max(d6, d8)+1",
		"d20+5 disadv":                   "d20+5 dis",
		"d20+d4 avec l'avantage vs 15":   "d20+d4 adv vs 15",
		"d20+5 vs 15 adv":                "d20+5 adv vs 15",
		"advantage d20+5":                "d20+5 adv",
		"2d20+5 take the lower one":      "2d20kl1+5",
		"4d6 keep the best three of 4":   "4d6kh3",
		"6x 4d6 drop lowest":             "6x 4d6dl1",
		"d20+5 dis advantage":            "d20+5 dis",
		"2d20+5 adv vs 12":               "2d20kh+5 vs 12",
		"@pbta -5%3":                     "@pbta(bonus: 0-5%3)",
		"2k6+1":                          "2d6+1",
		"k20":                            "d20",
		"5d10=>8":                        "5d10>=8",
		"@pbta()":                        "@pbta",
		"d{1, 2,}":                       "d{1, 2}",
	} {
		fault, fixes := faultOf(t, s, line)
		assert.Equal(t, []string{want}, fixes, line)
		assert.True(t, fault.IsCertain, line)
	}
}

func TestOtherFixesAreOnlyOffered(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	mustPlay(t, s, "@axe(@ac) = @dnd.attack(d20+7, @ac, d12)")
	mustPlay(t, s, "@loot = d6 {1-3: 2d6 coins, else: nothing}")
	mustPlay(t, s, "@under(@bonus = 0) = d100 - @bonus {50-: success, else: failure}")
	mustPlay(t, s, "@inner = @under")
	mustPlay(t, s, "@low = d100 {50-: success, else: failure}")
	mustPlay(t, s, "@pf2(d20, 15)")
	for line, want := range map[string][]string{
		"@coc(50)+10":                  {"@coc(50+10)", "@coc(50, bonus: 10)", "(@coc(50))+10"},
		"@axe(15) adv + d4":            {"@axe(15, bonus: d4) adv", "@axe(15, extra: d4) adv", "(@axe(15)) adv + d4"},
		"@loot+1":                      {"@loot(bonus: 1)", "(@loot)+1"},
		"@inner+1":                     {"@inner(bonus: 1)", "(@inner)+1"},
		"@wod(5) vs 3 # bite":          {"@wod(5, difficulty: 3) # bite", "(@wod(5)) vs 3 # bite"},
		"@savage(8) vs <6":             {"(@savage(8)) vs <6"},
		"@coc(60) vs @coc(50)":         {"@coc(60); @coc(50)", "(@coc(60)) vs @coc(50)"},
		"@pf2(-1, 15)":                 {"@pf2(d20-1, 15)", "@pf2((-1), 15)"},
		"1+sum(6d10 < 5)":              {"1+sum(keep(6d10 < 5))", "1+sum(6d10)"},
		"lowest(2d6, d8)":              {"min(2d6, d8)", "lowest(2d6 + d8)"},
		"highest(d20+5, 10)":           {"max(d20+5, 10)"},
		"3+8d6//2 fire":                {"3+floor(8d6/2) fire", "floor((3+8d6)/2) fire", "3+8d6 # 2 fire"},
		"5k3":                          {"5d3", "5d10!!kh3"},
		"2d6 rod":                      {"2d6 [rod]", "2d6rod"},
		"d6 {1: 2d4 rods}":             {`d6 {1: 2d4 "rods"}`, "d6 {1: 2d4rods}"},
		"d100-1 {00: rare}":            {"d100-1 {0: rare}", "d100-1 {100: rare}"},
		"d20 no adv":                   nil,
		"@pbta plus d6 fire":           {"@pbta(bonus: d6) fire", "(@pbta) plus d6 fire"},
		"@low+10":                      {"@low(bonus: 10)", "(@low)+10"},
		"@pf2(+5+d4, 15)":              {"@pf2(d20+5+d4, 15)", "@pf2(5+d4, 15)"},
		"if d100 = 00 then rare":       {"if d100 = 100 then rare", "if d100 = 0 then rare"},
		"d% vs <00":                    {"d% vs <100", "d% vs <0"},
		"count(3d100 = 00)":            {"count(3d100 = 100)", "count(3d100 = 0)"},
		"4d6 + k3":                     {"4d6 + d3"},
		"highest(d6!, d2)":             {"max(d6!, d2)", "highest(d6! + d2)"},
		"2d6 exploding on 5s":          {"2d6!>=5"},
		"d10 {6-0: b}":                 {"d10 {6..10: b}"},
		"d6 {1: T1 loot}":              {"d6 {1: 1T1 loot}", `d6 {1: "T1 loot"}`},
		"amend bonus: d20 take higher": nil,
		"d20 advantage next turn":      {"d20 adv next turn"},
		"4d6+2d8 drop lowest":          {"4d6+2d8dl1"},
		"5d10! t7":                     {"5d10>=7!"},
		"4d6kh3 keep highest 2":        nil,
		"d20 take higher":              nil,
		"@pbtq(1)":                     {"@pbta(1)"},
	} {
		fault, fixes := faultOf(t, s, line)
		assert.Equal(t, want, fixes, line)
		assert.False(t, fault.IsCertain, line)
	}
}

func TestTheFixOfAnAmendIsAnAmend(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	mustPlay(t, s, "@pf2(d20, 15)")
	_, fixes := faultOf(t, s, " amend bonus: highest(d6, d8) # lucky")
	assert.Equal(t, []string{" amend bonus: max(d6, d8) # lucky"}, fixes)
}

func TestASavedSpellingThatIsRefusedSaysSoWhenItIsUsed(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	for line, fix := range map[string]string{
		"@a = @pbta + 2":       "@a = @pbta(bonus: 2)",
		"@b = 8d6//2":          "@b = floor(8d6/2)",
		"@c(@n = 1) = 2d6 rod": "@c(@n = 1) = 2d6 [rod]",
		"@d = 5; sum(3d10<5)":  "@d = 5; sum(keep(3d10 <5))",
	} {
		storeUnchecked(t, s, line)
		fault, fixes := faultOf(t, s, "d4; "+line[:len("@a")])
		assert.Contains(t, fault.Error(), "write "+fix)
		assert.Empty(t, fixes, "they are not of the typed line")
	}
	assert.Len(t, SavedIn(s.History).InOrderOfUse(), 4)
}

// TestEveryFixMendsItsFault tries the lines of the transcripts, and each common slip
// after each kind of roll.
func TestEveryFixMendsItsFault(t *testing.T) {
	t.Parallel()
	var lines []string
	for _, name := range []string{"errors", "procedures"} {
		transcript, err := os.ReadFile("testdata/" + name + ".txt")
		require.NoError(t, err)
		for line := range strings.Lines(string(transcript)) {
			if notation, _, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " <- "); line[0] != '\t' {
				lines = append(lines, notation)
			}
		}
	}
	for _, roll := range []string{"4d6", "d%", "4dF", "d20+5", "2d6 fire", "4d6kh3", "5d10!", "{d6, d8}", "3x 2d8", "d4; 2d10", "@a = 3d6", "@coc(50)", "@pbta(1)", "@dnd.attack(d20, 9, d8)"} {
		for _, slip := range []string{
			"x10", " x", " times 2", " d8", " 55", ">=15", " >=8", " > 2d6", "+2>=9", "+2", "-d4", " vs 6", " ac 15", " adv", " dis", " advantage", " crit",
			" half", " twice", " doubled", " drop lowest", " keep highest 2", " take higher", " reroll 1", " exploding", " sorted", " e6", " t7", " rod", "//2",
		} {
			lines = append(lines, roll+slip, "+"+roll+slip)
		}
	}
	s, tried := withSystems(t), 0
	var follow func(line string, depth int)
	follow = func(line string, depth int) {
		_, err := s.Read(line)
		fault, failed := errors.AsType[*parser.Error](err)
		if !failed || fault.Fixes == nil {
			return
		}
		require.Less(t, depth, 4, "the fixes go round in a circle: %s", line)
		assert.NotContains(t, fault.Error(), "expected", line)
		assert.True(t, !fault.IsCertain || len(fault.Fixes) == 1, line)
		for _, fix := range fault.Fixes {
			tried++
			if _, err := parser.Parse(fix.Line); err != nil && !parser.IsChange(fix.Line) {
				later, _ := errors.AsType[*parser.Error](err)
				assert.True(t, later.Fixes != nil || later.Start >= fix.End, "%s is told %s: %v", line, fix.Line, err)
			}
			follow(fix.Line, depth+1)
		}
	}
	for _, line := range lines {
		follow(line, 0)
	}
	assert.Greater(t, tried, len(lines))
}
