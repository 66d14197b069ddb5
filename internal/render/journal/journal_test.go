package journal

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
	"dicetui/internal/history"
	"dicetui/internal/random"
	"dicetui/internal/resolve"
	"dicetui/internal/session"
)

func roll(t *testing.T, line string, faces ...float64) []history.Roll {
	names := resolve.Definitions{}
	require.NoError(t, names.Define("@ada.great_axe(@ac) = d20+7 vs @ac then d12 hit else 0 miss"))
	require.NoError(t, names.Define("@hp = 30"))
	plan, err := session.Read(line, resolve.World{Definitions: names})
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
		{"@ada.great_axe(15)", []float64{9, 4}, "ada great axe: hit, total 4 (rolled 9 on a d20; 4 on a d12)"},
		{"(@ada.great_axe(15)) + 1", []float64{9, 4}, "ada great axe: 5 (rolled 9 on a d20; 4 on a d12)"},
		{"d20 vs 15 then d6 else 0", []float64{2}, "d20: failure (rolled 2 on a d20)"},
		{"if d20 >= 15 then 1 else 2", []float64{2}, "d20: 2 (rolled 2 on a d20)"},
		{"let @a = d20 in @a vs 15", []float64{2}, "roll: failure, total 2 (rolled 2 on a d20)"},
		{"2d6 {15+: hit, else: miss}", []float64{2, 3}, "2d6: miss, total 5 (rolled 2 and 3 on 2d6)"},
		{"3d6dl1", []float64{1, 4, 6}, "3d6dl1: 10 (rolled 4 and 6 on 3d6, dropping 1)"},
		{"d8 [slash] + d6 [fire]", []float64{1, 2}, "d8+d6: 3, with 1 slash and 2 fire (rolled 1 on a d8; 2 on a d6)"},
		{"d{heads, tails}", []float64{2}, "roll: tails"},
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
