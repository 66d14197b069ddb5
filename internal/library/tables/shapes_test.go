package tables

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheShapesOfAGrid(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		rows []string
		want string
	}{
		"sideways":                 {[]string{"1-3|4-6", "a|b"}, "d6: 1-3 a; 4-6 b"},
		"sideways, with a die":     {[]string{"2d6|2-6|7-12", "Mood|a|b", "Sign|c|d"}, "2d6: 2-6 a · c; 7-12 b · d"},
		"sideways, under a die":    {[]string{"2d6| ", "2-6|7-12", "a|b"}, "2d6: 2-6 a; 7-12 b"},
		"sideways and folded":      {[]string{"1|2", "a|b", "3|4", "c|d"}, "d4: 1 a; 2 b; 3 c; 4 d"},
		"stacked":                  {[]string{"d2|A", "1|a", "2|b", "d3|B", "1-2|c", "3|d"}, "d2: 1 a; 2 b\nd3: 1-2 c; 3 d"},
		"stacked, with a title":    {[]string{"d2|A", "1-2|a", "Fears|", "2d4|B", "2-8|c"}, "d2: 1-2 a\n2d4: 2-8 c"},
		"ranges last":              {[]string{"Sky|d6", "a|1-5", "b|6"}, "d6: 1-5 a; 6 b"},
		"each after its text":      {[]string{"A|d2|B|d3", "a|1|c|1-2", "b|2|d|3"}, "d2: 1 a; 2 b\nd3: 1-2 c; 3 d"},
		"dice after another list":  {[]string{"Gift|d1|A|d2|B", "x|1|a|1|b", "|||2|c"}, "d1: 1 a\nd2: 1 b; 2 c"},
		"ranges that share a text": {[]string{"Day|Night|N", "1-4|--|a", "5-6|1-3|b", "|4-8|c"}, "d6: 1-4 a; 5-6 b\nd8: 1-3 b; 4-8 c"},
		"dice that share a text":   {[]string{"d4|2d4|N", "1|2-4|a", "2-4|5-8|b"}, "d4: 1 a; 2-4 b\n2d4: 2-4 a; 5-8 b"},
		"min and max":              {[]string{"Sky|Min|Max", "a|1.0|5.0", "b|6.0|"}, "d6: 1-5 a; 6 b"},
		"chances":                  {[]string{"Sky|Chance", "a|1-50", "b|51-100"}, "d100: 1-50 a; 51-100 b"},
		"amounts beside a die":     {[]string{"d2|Count|N", "1|1|a", "2|2|b"}, "d2: 1 1 · a; 2 2 · b"},
		"shared, without spans":    {[]string{"Day|Night|N", "1-4|1|a", "5-6|2|b"}, "d6: 1-4 a; 5-6 b\nd2: 1 a; 2 b"},
		"one for each level":       {[]string{"Level 1|Level 2|N", "1-4|1|a", "5-6|2-6|b"}, "d6: 1-4 a; 5-6 b\nd6: 1 a; 2-6 b"},
		"min and max as fields":    {[]string{"min_roll|MaxRoll|N", "1|5|a", "6|6|b"}, "d6: 1-5 a; 6 b"},
		"numbered lines":           {[]string{"#|d6|N", "1|1-5|a", "2|6|b"}, "d6: 1-5 a; 6 b"},
		"a slip in a shared range": {[]string{"A|B|N", "1-3|1-2|a", "4-6|4-6|b"}, "d6: 1-3 a; 4-6 b\nd6: 1-2 a; 4-6 b\nline "},
	} {
		csv := ""
		for _, row := range test.rows {
			csv += strings.ReplaceAll(row, "|", ",") + "\n"
		}
		for _, found := range [][]Table{fromMarkdown(t, pipeTable(test.rows[0], test.rows[1:]...)), FromSpreadsheet(csv)} {
			assert.Equal(t, test.want, regexp.MustCompile(`\d+: no row has 3`).ReplaceAllString(brief(found), ""), name)
		}
	}
}

func TestChartsAreNoTables(t *testing.T) {
	t.Parallel()
	for _, rows := range [][]string{
		{"Item|Cost", "rope|1", "lamp|2"},
		{"Item|Slots", "rope|1", "lamp|2"},
		{"Level|Hit Dice|Title", "1|1d6|squire", "2|2d6|knight"},
		{"Levels|Tier|Title", "1-4|1|local", "5-10|2|regional"},
		{" | ", "Level|Title", "1|squire", "2|knight"},
		{"Level|1|2", "Title|squire|knight"},
		{"1|5|10", "cp|sp|gp"},
		{"Weapon|Min|Max", "club|1|4", "axe|1|8"},
		{"Level|Min XP|Max XP", "a|1|99", "b|100|200"},
		{"Skill|Roll", "climb|15+", "hide|12+"},
		{"Song", "dirge", "reel"},
		{"Day|1|2|3", "Meal|soup|stew|pie"},
		{"Hands|1|2", "Damage|4|6"},
	} {
		found := fromMarkdown(t, "Roll 1d2.\n\n"+pipeTable(rows[0], rows[1:]...))
		assert.Empty(t, found, rows)
	}
}

func TestTheTextAboveATable(t *testing.T) {
	t.Parallel()
	sum := pipeTable(" | ", "2-6|a", "7-12|b")
	for source, want := range map[string]string{
		"Take d8, and roll **2d6**:\n\n" + sum:                        "2d6: 2-6 a; 7-12 b",
		"# Moods (2d6)\n## Sour\n" + sum:                              "2d6: 2-6 a; 7-12 b",
		"Lose d4 HP.\n\n" + sum:                                       "2d6: 2-6 a; 7-12 b",
		"# d2 skies\n" + pipeTable("#|Sky", "1|a", "2|b"):             "d2: 1 a; 2 b",
		"# d2 skies\n\nLook up.\n\n1. a\n1. b\n   - **c**":            "d2: 1 a; 2 b c",
		"- It acts (roll 2d2):\n\n  2. a\n  3. b\n  4. c":             "2d2: 2 a; 3 b; 4 c",
		"**d6 skies**\n1. a\n2. b\n3. c\n5. d\n6. e":                  "d6: 1 a; 2 b; 3 c; 5 d; 6 e\nline 5: no row has 4",
		"It deals 1d2 damage, and then:\n1. a\n2. b":                  "",
		"Skies, d2:\n1. a\n2. b":                                      "d2: 1 a; 2 b",
		"Use a d2 to choose.\n1. a\n2. b":                             "d2: 1 a; 2 b",
		"Roll 2d6.\n\n" + pipeTable("Result|2-6|7-12", "Mood|a|b"):    "2d6: 2-6 a; 7-12 b",
		"Roll d6.\n\n" + pipeTable("1-5|6", "10|50"):                  "d6: 1-5 10; 6 50",
		pipeTable(" | ", "2-4|a", "5-8|b"):                            "2d4: 2-4 a; 5-8 b",
		"Roll 2d6.\n\n" + pipeTable("Result|Mood", "2-6|a", "8-12|b"): "2d6: 2-6 a; 8-12 b\nline 6: no row has 7",
		"# The d20 system\n1. a\n2. b\n3. c":                          "",
	} {
		assert.Equal(t, want, brief(fromMarkdown(t, source)), source)
	}
}

func TestWordsThatAskForARollOnEachColumn(t *testing.T) {
	t.Parallel()
	for above, want := range map[string]bool{
		"Roll for **each** column.": true, "Roll once for each\ncolumn.": true, "Roll on each of the two columns.": true,
		"Roll, and read the upper column.": false, "Each row has two columns.": false,
	} {
		assert.Equal(t, want, fromMarkdown(t, above+"\n\n"+pipeTable("d1|A|B", "1|a|b"))[0].EachColumn, above)
	}
}

func TestATableInACommentIsLeftOut(t *testing.T) {
	t.Parallel()
	table := "\n" + pipeTable("d1|N", "1|a") + "\n"
	for source, want := range map[string]bool{
		"%%" + table + "%%": true, "%% a %%" + table + "%% b %%": false, "```\n%% a\n```" + table + "`%%`": false, "100%%" + table: false,
		"~~~\n%%\n~~~" + table + "%% a %%": false, "`` %% ``\n" + table + "%%": false,
	} {
		assert.Equal(t, want, len(fromMarkdown(t, source)) == 0, source)
	}
}

func TestDelimitedFilesOfOtherKinds(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"d2,weight\n1,5\n2,9\n":                            "d2: 1 5; 2 9",
		"Min,Max,Sky\n#REF!,1,a\n1,2,b\n":                  `refused at line 2: "#REF!" is not a range such as 7 or 1-5, and without it there is no telling which die the table is for`,
		"d4 Foes\n1-2 a gull lands and\nstays\n3-4 imps\n": "d4: 1-2 a gull lands and stays; 3-4 imps",
		"Id,Sky,Min,Max\n7,a,1,3\n8,b,4,4\n":               "d4: 1-3 a; 4 b",
		"Max,Min,Sky\n5,1,a\n6,6,b\n":                      "d6: 1-5 a; 6 b",
		"2d2 Foes\n2 orcs\n3 imps\n4 rats\n":               "2d2: 2 orcs; 3 imps; 4 rats",
		"d4 Foes\n1 orc\n2 imps\n3 rats\n4 bats\n5 owls\n": "d4: 1 orc; 2 imps; 3 rats; 4 bats; 5 owls",
		"d2 Hair\n1. a\n2. b\n\nd3 Eyes\n1-2 c\n3. d\n":    "d2: 1 a; 2 b\nd3: 1-2 c; 3 d",
		"n,d6,Sky\nDay\n1,1-3,a\n2,4-5,b\n3,6,c\n":         "d6: 1-3 a; 4-5 b; 6 c",
		"2d4 wolves\n2 orcs\n3 imps\n4 rats\n":             "d4: 1 2d4 wolves; 2 2 orcs; 3 3 imps; 4 4 rats",
	} {
		assert.Equal(t, want, brief(FromSpreadsheet(source)), source)
	}
}

func TestWhenARowAsksToRollAgain(t *testing.T) {
	t.Parallel()
	for want, rows := range map[string][]string{
		"1 false": {"Roll again", "Nothing; roll again on this table", "Reroll", "Re-roll, ignoring this"},
		"2 false": {"Roll Twice", "Ships in conflict (roll twice)", "Roll twice more on this table", "roll again twice", "Reroll twice and combine"},
		"3 false": {"Roll three times", "Roll 3 more times"},
		"2 true":  {"Roll twice on Loot"},
		"1 true":  {"Roll again for its mood", "Roll again on the table below"},
		"0 false": {"Roll 1d6", "Re-roll HP", "a troll again", "a scroll twice as long", "Roll 2 dice", "a bread roll", "Do not roll again", "You can't reroll"},
	} {
		for _, row := range rows {
			assert.Equal(t, want, fmt.Sprint(Repeats(row)), row)
		}
	}
}

func TestTitlesLoseTheirDice(t *testing.T) {
	t.Parallel()
	for title, want := range map[string]string{
		"Armor (d6)": "Armor", "Who took you in? Roll 1d6:": "Who took you in?", "d% Loot": "Loot", "2D6 - Moods": "Moods", "R2D2 and d20s": "R2D2 and d20s",
		"Tiere (W6)": "Tiere", "2T6 Möten": "Möten", "Area W4": "Area W4",
	} {
		assert.Equal(t, want, WithoutDice(title))
	}
}
