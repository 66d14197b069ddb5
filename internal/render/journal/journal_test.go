package journal

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/library"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
)

func roll(t *testing.T, line string, faces ...float64) []history.Roll {
	names := resolve.Definitions{}
	require.NoError(t, names.Define("@ada.great_axe(@ac) = d20+7 vs @ac then d12 hit else 0 miss"))
	require.NoError(t, names.Define("@hp = 30"))
	systems, err := library.Open(library.Options{})
	require.NoError(t, err)
	plan, err := session.Read(line, resolve.World{Definitions: resolve.Chain{names, systems}})
	require.NoError(t, err)
	var source engine.Source = &engine.Given{Faces: faces}
	if faces == nil {
		source = engine.Random{Rand: random.Seed(1).Dice()}
	}
	rolls, err := plan.Roll(&engine.Roller{Source: source})
	require.NoError(t, err)
	return rolls
}

func TestRollsInPlainWordsWithoutTheirTargets(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		line  string
		faces []float64
		want  string
	}{
		{"d20+7 vs 15 # stealth", []float64{20}, "stealth (d20+7): success, total 27 (rolled a natural 20 on a d20)"},
		{"@ada.great_axe(15)", []float64{9, 4}, "ada great axe: hit with 16, 4 damage (rolled 9 on a d20, plus 7; 4 on a d12)"},
		{"(@ada.great_axe(15)) + 1", []float64{9, 4}, "ada great axe: 5 (rolled 9 on a d20, plus 7; 4 on a d12, plus 1)"},
		{"d20 vs 15 then d6 else 0", []float64{2}, "d20: failure with 2 (rolled 2 on a d20)"},
		{"if d20 >= 15 then 1 else 2", []float64{2}, "d20: 2 (rolled 2 on a d20)"},
		{"let @a = d20 in @a vs 15", []float64{2}, "roll: failure, total 2 (rolled 2 on a d20)"},
		{"2d6 {15+: hit, else: miss}", []float64{2, 3}, "2d6: miss, total 5 (rolled 2 and 3 on 2d6)"},
		{"3d6dl1", []float64{1, 4, 6}, "3d6dl1: 10 (rolled 4 and 6 on 3d6, dropping 1)"},
		{"d8 [slash] + d6 [fire]", []float64{1, 2}, "d8+d6: 3, with 1 slash and 2 fire (rolled 1 on a d8; 2 on a d6)"},
		{"d{heads, tails}", []float64{2}, "roll: tails"},
		{"@dnd.save(d20+2, 15, 28)", []float64{13}, "dnd save: success with 15, 14 damage (rolled 13 on a d20, plus 2)"},
		{"@dnd.save(d20, 15, 2d6)", []float64{17, 6, 5}, "dnd save: success with 17, 5 damage (rolled 17 on a d20; 6 and 5 on 2d6, halved)"},
		{"@dnd.attack(d20-d4+1, 19, d8)", []float64{13, 2}, "dnd attack: miss with 12 (rolled 13 on a d20; minus 2 on a d4, plus 1)"},
		{"15 vs d20+2 then d4", []float64{9, 3}, "15: success with 15, 3 damage (rolled 9 on a d20; 3 on a d4)"},
		{"@coc(50, luck: 10)", []float64{55}, "coc: success, total 45, with luck 10 (rolled 55 on a d100)"},
		{"@ironsworn(2, burn: 8)", []float64{1, 5, 6}, "ironsworn: strong hit, total 8, with burn 8 (rolled 1 on a d6, plus 2; 5 and 6 on 2d10)"},
		{"d20 vs 15 then d4 rounds", []float64{15, 3}, "d20: rounds with 15, giving 3 (rolled 15 on a d20; 3 on a d4)"},
		{"@dnd.save(d20, 15, d8+4)", []float64{17, 6}, "dnd save: success with 17, 5 damage (rolled 17 on a d20; 6 on a d8, plus 4, halved)"},
		{"let @r = d20 in @r+5 vs 15 then 1", []float64{12}, "roll: success with 17, giving 1 (rolled 12 on a d20)"},
		{"@pf2(d20+5, 13+d4)", []float64{12, 3}, "pf2: success, total 17 (rolled 12 on a d20, plus 5; 3 on a d4)"},
		{"d20+5 vs 10+d4", []float64{12, 3}, "d20+5: success, total 17 (rolled 12 on a d20, plus 5; 3 on a d4)"},
		{"@v5(1, 1)", []float64{7}, "v5: 1 (rolled 7 on a d10 as hunger)"},
		{"2d6!", []float64{6, 2, 5}, "2d6!: 13 (rolled 6, 5 and 2 on 2d6 that exploded)"},
		{"@savage(8, 1, 9)", []float64{3, 6, 5}, "savage: success, total 12 (rolled 3 on a d8; 6+5 on a d6 that exploded; plus 1)"},
		{"@v5(3, 1, 2)", []float64{7, 2, 1}, "v5: bestial failure, total 1 (rolled 7 and 2 on 2d10 as regular; 1 on a d10 as hunger)"},
		{"@pbta(-1)", []float64{4, 5}, "pbta: weak hit, total 8 (rolled 4 and 5 on 2d6, minus 1)"},
		{"@ironsworn(2, momentum: -3)", []float64{3, 4, 9}, "ironsworn: miss, total 2 (rolled 3 on a d6, dropped, plus 2; 4 and 9 on 2d10)"},
		{"@hp*d4", []float64{2}, "hp*d4: 60 (rolled 2 on a d4, in (30)*…)"},
		{"999d1", nil, "999d1: 999 (rolled 999 dice)"},
		{`"We rest"`, nil, "We rest"},
		{`"Run" # Ada`, nil, "Ada: Run"},
		{"@hp -= d4; @hp += 2; @dmg := d6", []float64{3, 5}, "d4: 3 (rolled 3 on a d4); hp is now 27\nhp: from 27 to 29\ndmg (d6): 5 (rolled 5 on a d6)"},
	} {
		assert.Equal(t, c.want, ForChat(roll(t, c.line, c.faces...)), c.line)
	}
	assert.Regexp(t, `\nand [\d,]+ more rolls$`, ForChat(roll(t, "999x 9d6; 999x 9d6")))
}

func TestEachTextOfARowHasItsHeader(t *testing.T) {
	t.Parallel()
	rolls := roll(t, "d{red goat, blue eel}", 1)
	rolls[0].Columns = []engine.Column{{Header: "Colour", Text: "red"}, {Header: "Beast", Text: "goat"}}
	assert.Equal(t, "roll: Colour: red · Beast: goat", ForChat(rolls))
}

func TestAJournalHasDaysNotesAndRolls(t *testing.T) {
	t.Parallel()
	evening := time.Date(2026, 3, 31, 23, 50, 0, 0, time.UTC)
	var journal strings.Builder
	write := Markdown(&journal)
	for _, entry := range []history.Entry{
		{Time: evening, Note: "We enter."},
		{Time: evening, Roll: &roll(t, "d6*2 # a_b", 3)[0], Standing: history.Replaced},
		{Time: evening, Roll: &roll(t, "7")[0]},
		{Time: evening, Roll: &roll(t, `"We rest."`)[0]},
		{Time: evening.Add(time.Hour), Roll: &roll(t, "8")[0]},
	} {
		require.NoError(t, write(entry))
	}
	assert.Equal(t, `## Tuesday 2026-03-31

We enter.

- 23:50 ~~**a\_b (d6\*2)**: 6 (rolled 3 on a d6)~~ (replaced)
- 23:50 **7**: 7

We rest.

## Wednesday 2026-04-01

- 00:50 **8**: 8
`, journal.String())
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	for note, want := range map[string]string{
		"# title":                                `\# title`,
		"1. first":                               `1\. first`,
		"- item":                                 `\- item`,
		"---":                                    `\---`,
		"    code":                               `code`,
		"> <b>&amp; ![x](y) | `z`":               "\\> \\<b\\>\\&amp; !\\[x\\](y) \\| \\`z\\`",
		"%%a%% ==b== $c$ ~d~ 5%":                 `\%\%a\%\% \=\=b\=\= \$c\$ \~d\~ 5%`,
		"see https://a.test/x_y?a=1&b=~2#c.":     "see <https://a.test/x_y?a=1&b=~2#c>.",
		"[map](https://a.test/Orc_(D&D))":        `\[map\](<https://a.test/Orc_(D&D)>)`,
		"met [[Old Ogre#Lair|him]], ![[map]](x)": `met [[Old Ogre#Lair|him]], \![[map]]\(x)`,
		"[[Tom & Jerry?]] www.example.com/a_b_c.": "[[Tom & Jerry?]] www.example.com/a_b_c.",
		"[[<b>]]": `\[\[\<b\>\]\]`,
		"bell\a":  "bell␇",
	} {
		assert.Equal(t, want, paragraph(note))
	}
}
