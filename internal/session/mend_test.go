package session

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/dicetest"
	"dicetui/internal/resolve"
)

func withParty(t *testing.T) *Session {
	return withFiles(t, newSession(t, "@fireball = 8d6", "@scorch(@rays = 3) = (2*@rays)d6"),
		"vex.dice", "@str = 4\n@hp = 30 of 30\n@athletics = d20+@str\n@sneak_attack = 3d6\n@dex = d20+2\n"+
			"@sword(@ac = -1) = @dnd.attack(d20+7, @ac, d8+@str)\n@bow(@ac) = @dnd.attack(d20+5, @ac, d8)",
		"ogre.dice", "@ac = 11\n@hp = 59 of 59\n@bow(@ac) = @dnd.attack(d20+4, @ac, d6)",
		"kira.dice", "@iron = 2\n@strike(@stat) = @ironsworn(@stat)",
		"bo.dice", "@iron = 1",
		"vex.md", "A ranger.\n\n## Wounds\n\n- a scar", "Dex.md", "- a list",
		"Wild Magic.txt", "a frog\nrain")
}

func linesOf(mended Mended) (lines []string) {
	for _, choice := range mended.Choices {
		lines = append(lines, choice.Line)
	}
	return lines
}

func TestWhatALineIsCertainToMean(t *testing.T) {
	t.Parallel()
	s := withParty(t)
	for typed, want := range map[string]string{
		"2d6":                          "2d6",
		"roll 2d6":                     "2d6",
		"Roll a d20":                   "d20",
		"roll d20+3 with disadvantage": "d20+3 dis",
		"roll 4d6 drop the lowest":     "4d6dl1",

		"coin":                    "@coin",
		"blades 3":                "@blades(3)",
		"@blades 3":               "@blades(3)",
		"blades(3)":               "@blades(3)",
		"blades resist 2":         "@blades.resist(2)",
		"ironsworn oracle":        "@ironsworn.oracle",
		"wild magic":              "@wild_magic",
		"sneak attack":            "@vex.sneak_attack",
		"@athletics":              "@vex.athletics",
		"Athletics check":         "@vex.athletics check",
		"athletics +2":            "@vex.athletics +2",
		"sword 15 adv":            "@vex.sword(15) adv",
		"sword 15 with advantage": "@vex.sword(15) adv",
		"sword vs 15":             "@vex.sword(15)",
		"sword 15 bonus d4":       "@vex.sword(15, bonus: d4)",
		"sword ogre.ac":           "@vex.sword(@ogre.ac)",
		"vex bow 12":              "@vex.bow(12)",
		"v5 6 hunger 2, 3":        "@v5(6, 2, 3)",
		"pbta -1":                 "@pbta(-1)",
		"pbta+2":                  "@pbta(bonus: 2)",
		"savage d8":               "@savage(d8)",
		"pf2 d20+7 18":            "@pf2(d20+7, 18)",
		"@ogre.hp -= sword 11":    "@ogre.hp -= @vex.sword(11)",
		"2x sword 11; coin":       "2x @vex.sword(11); @coin",
		"ogre.hp -= 2d6 fire":     "@ogre.hp -= 2d6 fire",
		"d20+str":                 "d20+@vex.str",
		"@vex.wounds := 2":        "@vex.wounds := 2",
		"orc := 7 of 7":           "@orc := 7 of 7",
		"@twice(@n) = d6*n":       "@twice(@n) = d6*@n",

		"@kira.strike(@iron)": "@kira.strike(@kira.iron)",
		"strike iron":         "@kira.strike(@kira.iron)",
		"strike(iron)":        "@kira.strike(@kira.iron)",

		"fireball 8d6":                "8d6 # fireball",
		"fire bolt: 2d10":             "2d10 # fire bolt",
		"attack d20+5 with advantage": "d20+5 adv # attack",
		"attack d20+5; damage 2d6":    "d20+5 [attack]; 2d6 # damage",
	} {
		mended := Mend(typed, s.Read)
		require.NoError(t, mended.Err, typed)
		assert.Equal(t, want, mended.Line, typed)
	}
}

func TestALineInDoubtOnlyHasChoices(t *testing.T) {
	t.Parallel()
	s := withParty(t)
	for typed, want := range map[string][]string{
		"crit 2d6+3":        {"crit(2d6+3)", "2d6+3 # crit"},
		"half 8d6":          {"floor(8d6/2)", "8d6 # half"},
		"drop lowest 4d6":   {"4d6dl1", "4d6 # drop lowest"},
		"three d6":          {"3d6"},
		"pbta 2d6+1":        {"@pbta(+1)", "2d6+1 # pbta", "@pbta(2d6+1)"},
		"blades 3d6":        {"@blades(3)", "3d6 # blades", "@blades(3d6)"},
		"scorch 6d6":        {"6d6 # scorch", "@scorch(6d6)"},
		"sword +2":          {"@vex.sword(bonus: 2)", "@vex.sword(extra: 2)", "(@vex.sword) +2"},
		"bow 12":            {"@ogre.bow(12)", "@vex.bow(12)"},
		"@ironsworn(@iron)": {"@ironsworn(@bo.iron)", "@ironsworn(@kira.iron)"},
		"dex save":          {"d20 # dex save", "@dex save", "@vex.dex save"},
		"fireball = 9d6":    {"@fireball = 9d6"},
		"ogre.hp -5":        {"@ogre.hp -= 5", "@ogre.hp -5"},
		"ogre.hp - 2d6 + 3": {"@ogre.hp -= 2d6 + 3", "@ogre.hp - 2d6 + 3"},
		"sword 15 + 2":      {"@vex.sword(15 + 2)"},
		"death d20":         {"d20 # death", "@dnd.death(d20)"},
		"twenty d6":         {"d6 # twenty"},
		"athl":              {"@vex.athletics"},
		"dex":               {"@dex", "@vex.dex", "d20 # dex"},
		"str":               {"@vex.str"},
		"blades":            {"@blades"},
		"adv":               {"d20 adv"},
		"+5":                {"d20+5"},

		"roll 5 dice":             {"5d6", "5d10"},
		"roll 20":                 {"d20", "20d6", "20d10"},
		"roll with advantage":     {"d20 adv"},
		"roll for initiative":     {"d20 # initiative"},
		"stealth +5 adv":          {"d20+5 adv # stealth"},
		"6 dice 2 hunger":         {"@v5(6, 2)"},
		"4d6 drop lowest 6 times": {"6x 4d6dl1"},

		"roll 4d6 and drop the lowest":         {"4d6dl1"},
		"2 d20s":                               {"2d20"},
		"!rr 6 4d6kh3":                         {"6x 4d6kh3"},
		"death save":                           {"@dnd.death", "@dnd.death save"},
		"dex 3 + stealth 2, hunger 1":          {"@v5(5, 1)"},
		"/v roll hunger:3 pool:6 difficulty:2": {"@v5(6, 3, 2)"},
		"4d10 + 2 hunger":                      {"@v5(6, 2)"},
		"/vr 7 2 3":                            {"@v5(7, 2, 3)"},
		"7d10 difficulty 6":                    {"@wod(7, 6)", "@v5(7, 0, 6)"},
		"7d10 successes":                       {"7d10>=6", "7d10>=8"},
		"wits + awareness 6":                   {"@v5(6, 0)"},
		"hunger 3":                             {"@hunger := 3"},
		"1d20+6 x2":                            {"2x 1d20+6", "(1d20+6)*2"},
		"2d6+3 x2":                             {"(2d6+3)*2", "2x 2d6+3"},
		"save wis":                             {"d20 # wis save"},
		"7d10 diff 4":                          {"@v5(7, 0, 4)", "@wod(7, 4)"},

		"play chess": {"chess"},
		"nonsense":   nil,
		"@wis":       nil,
		"@fire+1":    {"@fireball+1"},
		"@fame":      {"@fate"},
		"@mace":      nil,
		"@damage":    nil,
	} {
		mended := Mend(typed, s.Read)
		require.Error(t, mended.Err, typed)
		assert.Equal(t, want, linesOf(mended), typed)
	}
}

func TestASuggestionIsNearOrAbsent(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	for _, name := range []string{"@str", "@dex", "@wis", "@hp", "@stress", "@hunger", "@fire"} {
		_, err := s.Read(name)
		require.EqualError(t, err, "column 1: nothing is called "+name)
	}
	for name, near := range map[string]string{"@vampire": "@v5", "@baldes": "@blades", "@resis": "@blades.resist"} {
		_, err := s.Read(name)
		assert.ErrorContains(t, err, "did you mean "+near+"?")
	}
}

func TestWhatFollowsARoll(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		before  scored
		typed   string
		certain string
		choices []string
	}{
		{scored{"d20+5", []float64{7}}, "adv", "amend adv", nil},
		{scored{"d20+5", []float64{7}}, "dis", "amend dis", nil},
		{scored{"d20+5", []float64{7}}, "disadvantage", "", []string{"d20 dis", "amend dis"}},
		{scored{"d20+5", []float64{7}}, "+d8 bardic", "", []string{"amend bonus: d8"}},
		{scored{"2d6+4", []float64{5, 1}}, "reroll 1s and 2s", "", []string{"reroll 1"}},
		{scored{"@v5(2, 1)", []float64{5, 1}}, "difficulty 3", "", []string{"amend difficulty: 3"}},
		{scored{"5d6", []float64{3, 2, 4, 4, 6}}, "hold 2 3 4", "", []string{"keep a b c", "keep a b c d"}},
		{scored{"5d6", []float64{3, 2, 4, 4, 6}}, "keep 4s and 6s", "keep 4 6", nil},
		{scored{"5d6", []float64{3, 2, 4, 4, 6}}, "save the fours", "", []string{"keep 4"}},
		{scored{"d20+5", []float64{7}}, "+d4", "amend bonus: d4", nil},
		{scored{"d20+5", []float64{7}}, "-1d4", "amend bonus: -1d4", nil},
		{scored{"d20+5", []float64{7}}, "+5", "", []string{"d20+5", "amend bonus: 5"}},
		{scored{"d20+5", []float64{7}}, "+d20", "", []string{"2d20kh", "d20"}},
		{scored{"2d6", []float64{1, 2}}, "adv", "", []string{"d20 adv"}},
		{scored{"@vex.sword(15)", []float64{2}}, "adv", "amend adv", nil},
		{scored{"@vex.sword(15)", []float64{2}}, "+d6", "", []string{"amend bonus: d6", "amend extra: d6", "2d6kh", "d6"}},
		{scored{"d20 vs 9 then d8", []float64{2}}, "+d6", "", []string{"amend bonus: d6", "2d6kh", "d6"}},
		{scored{"d20+7; d8", []float64{2, 2}}, "+d6", "", []string{"amend bonus: d6", "2d6kh", "d6"}},
		{scored{"d20 Ana; d20 Bo", []float64{2, 2}}, "adv", "", []string{"amend adv", "d20 adv"}},
		{scored{"3d6", []float64{6, 1, 3}}, "hold the sixes and 1s", "keep 6 1", nil},
		{scored{"@blades(2)", []float64{6, 1}}, "+d6", "", []string{"amend bonus: 1", "2d6kh", "d6"}},
		{scored{"3d6", []float64{6, 1, 3}}, "reroll all the 1s", "reroll 1", nil},
		{scored{"3d6", []float64{6, 1, 3}}, "keep 3s 6s", "keep 3 6", nil},
		{scored{"3d6", []float64{6, 1, 3}}, "keep threes sixes", "keep 3 6", nil},
		{scored{"3d6", []float64{6, 2, 6}}, "keep 2 sixes", "", []string{"keep 6"}},
		{scored{"3d6", []float64{6, 1, 3}}, "reroll ab", "reroll a b", nil},
		{scored{"3d6", []float64{6, 1, 3}}, "keep 63", "", []string{"keep 6 3"}},
		{scored{"3d6", []float64{6, 1, 3}}, "reroll 3 dice", "", []string{"reroll lowest 3", "reroll highest 3"}},
		{scored{"3d6", []float64{6, 1, 3}}, "reroll the last two", "", []string{"reroll b c"}},
		{scored{"3d6", []float64{6, 1, 3}}, "reroll dice 1 and 3", "", []string{"reroll a c", "reroll 1 3"}},
		{scored{"3d6", []float64{6, 1, 3}}, "keep all but the 1", "", []string{"reroll 1"}},
		{scored{"3d6", []float64{6, 1, 6}}, "keep the pair", "", []string{"keep a c"}},
		{scored{"4d6", []float64{6, 6, 6, 1}}, "keep 6 6", "", []string{"keep a b", "keep a b c"}},
		{scored{"4d6", []float64{6, 6, 6, 1}}, "keep 6 6 6", "keep 6 6 6", nil},
		{scored{"5d6", []float64{2, 3, 3, 4, 5}}, "keep 2 3 4 5", "", []string{"keep a b d e"}},
		{scored{"@v5(4, 1)", []float64{1, 7, 3, 2}}, "reroll hunger", "reroll @hunger", nil},
		{scored{"@v5(4, 1)", []float64{1, 7, 3, 2}}, "willpower", "", []string{"reroll best 3", "reroll a c"}},
	} {
		s := withParty(t)
		mustScore(t, s, c.before.line, c.before.faces...)
		mended := Mend(c.typed, s.Read)
		assert.Equal(t, c.choices, linesOf(mended), "%v", c)
		if assert.Equal(t, c.certain != "", mended.Err == nil, "%v", c) && mended.Err == nil {
			assert.Equal(t, c.certain, mended.Line)
		}
	}
}

func TestARollOfAnotherRunIsNotAmendedUnasked(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "d20", 3)
	assert.Equal(t, []string{"amend adv", "d20 adv"}, linesOf(Mend("adv", nextRun(s).Read)))
}

func TestTheFileThatWasUsedLastComesFirst(t *testing.T) {
	t.Parallel()
	world := withParty(t).World()
	world.Lately = resolve.Lately{"d20", "2*@Vex.str", "@ogre.hp -= 1"}
	for _, typed := range []string{"bow 12", "@bow(12)"} {
		mended := Mend(typed, func(line string) (Plan, error) { return Read(line, world) })
		assert.Equal(t, []string{"@vex.bow(12)", "@ogre.bow(12)"}, linesOf(mended))
	}
}

func TestAgainAndCritAreOfTheLastRoll(t *testing.T) {
	t.Parallel()
	world := resolve.World{Lately: resolve.Lately{"@zap = d4", "roll d8+3", "d8+3"}}
	for typed, want := range map[string][]string{"roll again": {"d8+3"}, "crit": {"crit(d8+3)"}, "roll": {"d8+3", "d20", "5d6"}} {
		assert.Equal(t, want, linesOf(Mend(typed, func(line string) (Plan, error) { return Read(line, world) })))
	}
}

func TestAgainAfterAKeepIsOfTheOtherDice(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "3d6", 6, 1, 2)
	mustScore(t, s, "keep 6", 3, 4)
	world := resolve.World{Lately: resolve.Lately{"3d6"}}
	for typed, want := range map[string][]string{"roll again": {"reroll b c", "3d6"}, "next turn": {"3d6"}} {
		assert.Equal(t, want, linesOf(Mend(typed, func(line string) (Plan, error) {
			if IntentOf(line).IsChange() {
				return s.Read(line)
			}
			return Read(line, world)
		})))
	}
}

func TestOnlyAPromptAsksWhatSeveralValuesKeep(t *testing.T) {
	t.Parallel()
	s := newSession(t)
	mustScore(t, s, "4d6", 2, 3, 3, 6)
	_, err := s.PlayMended(nil, "keep 2 3")
	require.ErrorContains(t, err, "a value keeps every die that shows it")
	assert.Equal(t, "4d6 (keep 2 3): [2, 3, 3, 6→1] = 9", mustScore(t, s, "keep 2 3", 1))
}

func TestAPoolTakesTheHungerThatIsCounted(t *testing.T) {
	t.Parallel()
	s := withSystems(t)
	assert.Equal(t, []string{"@v5(6, 0)"}, linesOf(Mend("vampire 6", s.Read)))
	mustScore(t, s, "@hunger := 3")
	assert.Equal(t, []string{"@v5(6, @hunger)", "@v5(6, 0)"}, linesOf(Mend("vampire 6", s.Read)))
	assert.Equal(t, []string{"@v5(4, 0)"}, linesOf(Mend("frenzy 4", s.Read)))
}

func TestOnlyAPromptPlaysWhatIsMeant(t *testing.T) {
	t.Parallel()
	s := withParty(t)
	_, err := s.Play("sword 15")
	require.EqualError(t, err, "column 1: write @vex.sword(15) (a name starts with @)")
	result, err := s.PlayMended(nil, "sword 15")
	require.NoError(t, err)
	require.NoError(t, s.Commit())
	assert.Equal(t, "@vex.sword(15)", result.Line)
	assert.Equal(t, "@vex.sword(15)", wholeHistory(t, s.History)[0].Line)
}

func TestWordsBeforeAnyRollLeaveItAsItIs(t *testing.T) {
	t.Parallel()
	h := newSession(t, dicetest.Counter).History
	rapid.Check(t, func(t *rapid.T) {
		example := dicetest.Rolls(2).Draw(t, "example")
		s := New(h, 1)
		s.Library, _ = example.Names()
		plan, err := s.Read(example.Notation)
		if err != nil {
			t.Skip("it is refused")
		}
		require.Equal(t, example.Notation, Mend(example.Notation, s.Read).Line)
		words := rapid.SampledFrom([]string{"roll ", "please roll ", "fireball "}).Draw(t, "words")
		if mended := Mend(words+example.Notation, s.Read); mended.Err == nil {
			require.Len(t, mended.Plan.Steps, len(plan.Steps))
			require.Equal(t, plan.Steps[0].Expr.String(), mended.Plan.Steps[0].Expr.String())
		}
	})
}
