package gamefile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"dicetui/internal/random"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

const exampleGame = `name = "Example"
rows = 3
bet = 25
reels = [
  ["fish", "cat", "bell", "star"],
  ["bell", "fish", "fish", "star"],
  ["cat", "bell", "fish"],
]

[[symbol]]
name = "fish"
glyph = "🐟"
pays = { 2 = 0.1, 3 = 5 }

[[symbol]]
name = "bell"
pays = { 2 = 0.2, 3 = 20 }

[[symbol]]
name = "cat"
wild = true
except = ["bell"]
pays = { 3 = 50 }

[[symbol]]
name = "star"
scatter = true
pays = { 2 = 50 }
`

func example(t testing.TB) *slots.Game {
	game, err := Parse("game.toml", []byte(exampleGame))
	require.NoError(t, err)
	return game
}

func TestTheRulesOfAGameFile(t *testing.T) {
	t.Parallel()
	game := example(t)
	for grid, want := range map[string]string{
		"fish fish star / bell bell star / star star star": "0.3", // five scatters have no entry
		"cat cat cat / star bell bell / star bell bell":    "105",
		"bell cat bell / star fish fish / fish bell star":  "80",
	} {
		board, err := game.ParseBoard(grid, game.LowestMode(slots.Paid))
		require.NoError(t, err)
		assert.Equal(t, want, board.Win.String(), grid)
	}
}

func TestAKeyMayBeSpeltAnyOneWay(t *testing.T) {
	t.Parallel()
	for _, file := range []string{
		strings.NewReplacer("rows", "Rows", "[[symbol]]", "[[Symbol]]", "pays", "PAYS").Replace(exampleGame),
		strings.Replace(exampleGame, `name = "bell"`, `Name = "bell"`, 1), // each table is apart
	} {
		game, err := Parse("game.toml", []byte(file))
		require.NoError(t, err)
		assert.Equal(t, example(t), game)
	}
}

const exampleFeature = `[free_spins]
spins = { 2 = 8, 3 = 12 }
needs_reels = [2, 1]
multiplier = { 3 = 40 }
retrigger = { 2 = 1 }
wild_multiplier = { 2 = [2, 3], 3 = 5.0 }
`

func TestFreeSpins(t *testing.T) {
	t.Parallel()
	file := strings.Replace(exampleGame, "wild = true", "wild = true\nmultiplier = 2", 1)
	game, err := Parse("game.toml", []byte(file+exampleFeature+`reels = [["cat"], ["fish"], ["star"]]`))
	require.NoError(t, err)
	assert.Equal(t, [][]int{{2}, {2}, {2}}, game.WildMultipliers)
	assert.Equal(t, []slots.Strip{{2}, {0}, {3}}, game.FreeStrips)
	assert.Equal(t, &slots.FreeSpins{
		Scatter: 3, NeedsReels: []int{0, 1},
		Spins: slots.ByScatters{2: 8, 3: 12}, Retrigger: slots.ByScatters{2: 1}, Multipliers: slots.ByScatters{3: 40},
		Wilds: slots.Wilds{WildReels: []bool{true, false, false}, WildMultipliers: [][]int{{1}, {2, 3}, {5}}},
	}, game.FreeSpins)

	game, err = Parse("game.toml", []byte(file+"[free_spins]\nspins.2 = 8\nmultiplier = 3"))
	require.NoError(t, err)
	assert.Equal(t, game.Wilds, game.FreeSpins.Wilds, "the wild keeps its own multiplier")
	assert.Equal(t, 3, game.FreeSpins.Multiplier(2))
}

func TestFaultsInFreeSpinsAndMultipliers(t *testing.T) {
	t.Parallel()
	const rule = "a multiplier is a whole number from 1 to 1,000"
	for _, c := range []struct{ old, new, want string }{
		{"[free_spins]", "[freespins]", `line 29: unknown key "freespins"; did you mean "free_spins"?`},
		{"[free_spins]", "[[free_spins]]", "line 29: free_spins must be one [free_spins] table"},
		{"[free_spins]", "", `line 30: unknown key "spins" for a symbol; it goes under [free_spins]`},
		{"[free_spins]", "[free_spins]\nbet = 1", `line 30: unknown key "bet" for free_spins; it goes at the top, above any [table]`},
		{"retrigger", "retriger", `line 33: unknown key "retriger"; did you mean "retrigger"?`},
		{"retrigger", "Spins", `line 33: "Spins" here and "spins" on line 30 differ only in letter case; spell the key one way`},
		{"scatter = true", "", "line 29: free spins need a scatter; add scatter = true to a symbol"},
		{`name = "bell"`, "name = 'bell'\nscatter = true", `line 30: say whether bell or star starts the free spins, as in scatter = "bell"`},
		{"[free_spins]", "[free_spins]\nscatter = 'stra'", `line 30: scatter: unknown symbol "stra"; did you mean "star"?`},
		{"[free_spins]", "[free_spins]\nscatter = 'fish'", `line 30: "fish" is not a scatter; add scatter = true to that symbol`},
		{"spins = { 2 = 8, 3 = 12 }", "", "line 29: no number of scatters gives free spins; add a line such as spins = { 3 = 8 }"},
		{"{ 2 = 8, 3 = 12 }", "8", "line 30: spins must be a table of whole numbers, such as { 3 = 8, 4 = 12 }"},
		{"2 = 8", "2 = 8.5", "line 30: spins must be a table of whole numbers, such as { 3 = 8, 4 = 12 }"},
		{"2 = 8", "0 = 8", `line 30: spins has "0", which is not a number of scatters from 1 to 9`},
		{"2 = 8", "10 = 8", `line 30: spins has "10", which is not a number of scatters from 1 to 9`},
		{"2 = 8", "2 = -1", "line 30: spins has -1 for 2, and an award is 0 to 10,000 spins"},
		{"2 = 8", "2 = 10001", "line 30: spins has 10001 for 2, and an award is 0 to 10,000 spins"},
		{"[2, 1]", "[2, 4]", "line 31: needs_reels has 4, which is not a reel from 1 to 3"},
		{"[2, 1]", "[0]", "line 31: needs_reels has 0, which is not a reel from 1 to 3"},
		{"[2, 1]", "[2, 2]", "line 31: needs_reels has reel 2 twice"},
		{"{ 3 = 40 }", "{ 3 = 0 }", "line 32: " + rule + ", not 0"},
		{"{ 3 = 40 }", "1001", "line 32: " + rule + ", not 1001"},
		{"{ 3 = 40 }", "1.5", "line 32: " + rule + ", not 1.5"},
		{"{ 3 = 40 }", "nan", "line 32: " + rule + ", not NaN"},
		{"{ 3 = 40 }", "'2'", "line 32: " + rule + ", without quotes"},
		{"{ 3 = 40 }", "[2, 3]", "line 32: the feature's multiplier is one number, or a table such as { 3 = 2, 4 = 3 }; only a wild's can be a list"},
		{"{ 2 = 1 }", "{ 2 = 2 }", "line 33: a free spin adds 1.125 spins on average, so the feature would not end; it must add fewer than 1"},
		{"{ 2 = 1 }", "{ 6 = 1 }\nreels = [['star'], ['star'], ['cat']]", "line 33: a free spin adds 1 spins on average"},
		{"{ 2 = 1 }", "{}\nreels = [['cat'], ['cat']]", "line 34: the free spins have 2 reels, and the game has 3"},
		{"{ 2 = 1 }", "{}\nreels = [\n['cat'], ['dog']]", `line 35: reel 2, stop 1: unknown symbol "dog"`},
		{"{ 2 = 1 }", "{}\nreels = 'absent.csv'", "line 34: cannot read the strips in absent.csv"},
		{"[2, 3]", "[2x, 3x]", "line 34: strings must be quoted"},
		{"[2, 3]", "[]", "line 34: a list has 1 to 50 multipliers, not 0"},
		{"[2, 3]", "[" + strings.Repeat("2,", 51) + "]", "line 34: a list has 1 to 50 multipliers, not 51"},
		{"[2, 3]", "[2,\ntrue]", "line 35: " + rule},
		{"3 = 5.0", "4 = 5", `line 34: the wild has a multiplier for "4", which is not a reel from 1 to 3`},
		{"{ 2 = [2, 3], 3 = 5.0 }", "1000", "line 34: the multipliers are too large: a grid of wilds is limited to paying as 4 billion ways"},
		{"wild = true", "wild = true\nmultiplier = 1000", "line 22: the multipliers are too large"},
		{"pays = { 3 = 50 }", "pays = { 3 = 1e9 }\nmultiplier = 10", "line 23: the pays are too large: a paid spin's win is limited to 9 trillion coins"},
		{"wild = true\nexcept = [\"bell\"]", "\n", "line 34: wild_multiplier needs a wild; add wild = true to a symbol"},
		{"{ 3 = 50 }", "{ 3 = 1e9 }", "line 23: the pays are too large: a free spin's win is limited to 9 trillion coins"},
		{"scatter = true", "scatter = true\nmultiplier = 2", `line 28: only a wild has a multiplier, and "star" is not one; add wild = true`},
	} {
		_, err := Parse("game.toml", []byte(strings.Replace(exampleGame+exampleFeature, c.old, c.new, 1)))
		assert.ErrorContains(t, err, "game.toml: "+c.want, c.new)
	}
}

func TestFaultsInHeightsAndLadders(t *testing.T) {
	t.Parallel()
	const height, weight = "a reel's height is a whole number from 1 to 7", "the weight of height 3 is a whole number from 1 to 1,000,000"
	for rows, want := range map[string]string{
		"8":                                  "line 2: " + height + ", not 8",
		"0":                                  "line 2: " + height + ", not 0",
		"2.5":                                "line 2: " + height + ", not 2.5",
		`"3"`:                                "line 2: " + height + ", without quotes",
		"[3,\n 9, 3]":                        "line 3: " + height + ", not 9",
		"[3, [2, 3], 3]":                     "line 2: " + height,
		"[3, 3]":                             "line 2: rows has 2 heights, and the game has 3 reels",
		"[3, 3, 3, 3]":                       "line 2: rows has 4 heights, and the game has 3 reels",
		"[]":                                 "line 2: a list of rows has a height for each reel, and a game has 2 to 8 reels, not 0",
		"{}":                                 "line 2: this table has no heights; give each its weight, as in { 2 = 3, 4 = 1 }",
		"{ 8 = 1 }":                          `line 2: rows has "8", which is not a height from 1 to 7; a table gives each height its weight, as in { 2 = 3, 4 = 1 }`,
		"[3, 3,\n{ 2 = 1, 3 = 0 }]":          "line 3: " + weight + ", not 0",
		"{ 2 = 1, 3 = 0.5 }":                 "line 2: " + weight + ", not 0.5",
		"{ 2 = 1, 3 = -1 }":                  "line 2: " + weight + ", not -1",
		"3\ncascades = true":                 "line 3: cascades must be a table, such as {} or { multipliers = [1, 2, 3, 5] }",
		"3\ncascades = [1, 2]":               "line 3: cascades must be a table, such as {} or { multipliers = [1, 2, 3, 5] }",
		"3\ncascades.multipliers = 2":        "line 3: multipliers must be a list, such as [1, 2, 3, 5]",
		"3\ncascades.multipliers = []":       "line 3: a list has 1 to 50 multipliers, not 0",
		"3\ncascades.multipliers = [1,\n0]":  "line 4: a multiplier is a whole number from 1 to 1,000, not 0",
		"3\ncascades = { step = -1 }":        "line 3: the step is a whole number from 0 to 1,000, not -1",
		"3\ncascades = { carry = 1 }":        "line 3: carry must be true or false",
		"3\ncascades = { multiplier = [2] }": `line 3: unknown key "multiplier"; did you mean "multipliers"?`,
		"3\ncascades = { size = 2 }":         `line 3: unknown key "size"; cascades has multipliers, step and carry`,
		"3\ncarry = true":                    `line 3: unknown key "carry" for a game; it goes in cascades = { … }`,
		"3\nfree_spins = { spins.2 = 1, cascades = { steps = 1 } }": `line 3: unknown key "steps"; did you mean "step"?`,
	} {
		_, err := Parse("game.toml", []byte(strings.Replace(exampleGame, "rows = 3", "rows = "+rows, 1)))
		assert.EqualError(t, err, "game.toml: "+want, rows)
	}
}

func TestAFeatureThatOnlyCascadesKeepGoingIsRefused(t *testing.T) {
	t.Parallel()
	const game = `rows = 1
bet = 1
reels = [["s", "a"], ["s", "a"]]
symbol = [{ name = "s", scatter = true }, { name = "a", pays.2 = 1 }]
[free_spins]
spins.2 = 1
retrigger.2 = 3
`
	_, err := Parse("game.toml", []byte(game))
	require.NoError(t, err)
	_, err = Parse("game.toml", []byte(game+"cascades = {}"))
	assert.ErrorContains(t, err, "game.toml: line 7: with its cascades, a free spin adds about 1.")
}

func TestRulesSurviveJSON(t *testing.T) {
	t.Parallel()
	data, err := json.Marshal(example(t).Rules)
	require.NoError(t, err)
	var rules slots.Rules
	require.NoError(t, json.Unmarshal(data, &rules))
	assert.Equal(t, example(t).Rules, rules)
}

func TestFaultsInAGameFile(t *testing.T) {
	t.Parallel()
	var many string
	for i := range slots.MaxSymbols {
		many += fmt.Sprintf("[[symbol]]\nname = \"s%d\"\n", i)
	}
	for _, c := range []struct{ old, new, want string }{
		{"rows = 3", "row = 3", `line 2: unknown key "row"; did you mean "rows"?`},
		{"wild = true", "colour = 1", `line 21: unknown key "colour"; a symbol has name, glyph`},
		{"rows = 3", "rows = 3\nrows = 4", "line 3: key rows is already defined"},
		{"rows = 3", "rows = ", "line 2: unexpected character U+000A at start of value"},
		{"rows = 3", "rows = 3\nRows = 2", `line 3: "Rows" here and "rows" on line 2 differ only in letter case`},
		{"[[symbol]]\nname = \"cat\"", "[[Symbol]]\nname = \"cat\"", `line 19: "Symbol" here and "symbol" on line 10 differ only in letter case`},
		{"pays = { 3 = 50 }", "pays.2 = 1\nPays.3 = 5", `line 24: "Pays" here and "pays" on line 23 differ only in letter case`},
		{"bet = 25", "bet = 2e9", "line 3: the bet must be a number up to 1,000,000,000"},
		{`"fish", "fish"`, `"fish", fish`, `line 6: write "fish" in quotes`},
		{`["cat", "bell", "fish"]`, `[K, Q]`, `line 7: write "K" in quotes`},
		{`["cat", "bell", "fish"]`, `["cat", 9♠]`, `line 7: write "9♠" in quotes`},
		{`["cat", "bell", "fish"]`, `["cat", "bell" "fish"]`, `line 7: expected ',' or ']'`},
		{"wild = true", "wild = true\nmultiplier" + strings.Repeat(".a", 100_000) + " = 1", `line 22: the wild has a multiplier for "a"`},
		{"bet = 25", "", "bet is missing"},
		{`glyph = "🐟"`, `glyph = "BELL"`, `line 16: duplicate symbol "bell"`},
		{"wild = true", "wild = true\nglyph = '🐟'", `line 22: duplicate glyph "🐟"`},
		{"wild = true", "wild = true\nscatter = true", `line 22: "cat" cannot be both a wild and a scatter`},
		{"3 = 20", "03 = 20", `line 17: bell pays for "03", which is not a run from 1 to 3`},
		{"{ 2 = 50 }", "{ 10 = 50 }", `line 28: star pays for "10", which is not a number of scatters from 1 to 9`},
		{`["cat", "bell", "fish"]`, `"cat"`, "line 7: reels must be a list of lists of names"},
		{"rows = 3", "rows =\u00a03", "line 2: this line has a no-break space"},
		{"rows = 3", "rows = 1,000", "line 2: 1,000 has a comma; write numbers such as 2.5 and 1000"},
		{"rows = 3", "rows = 3\npays = { 2 = 1, 3 = 2,5 }", "line 3: 2,5 has a comma"},
		{"rows = 3", "", "rows is missing"},
		{"bet = 25", "bet = 0", "line 3: the bet must be above 0"},
		{"bet = 25", "bet = nan", "line 3: the bet must be a number"},
		{`"fish", "fish"`, `"fish", "fsh"`, `line 6: reel 2, stop 3: unknown symbol "fsh"; did you mean "fish"?`},
		{`["cat", "bell", "fish"]`, "# [old]\n[]", "line 8: reel 3 is empty"},
		{`["cat", "bell", "fish"]`, "[" + strings.Repeat(`"cat",`, slots.MaxStops+1) + "]", "line 7: reel 3 is too long: a reel is limited to 10,000 stops"},
		{`["cat", "bell", "fish"]`, `["cat", 10]`, `line 7: reel 3, stop 2: write "10" in quotes`},
		{`["cat", "bell", "fish"],`, strings.Repeat(`["cat"],`, 7), "line 4: a game has 2 to 8 reels, not 9"},
		{`name = "bell"`, `name = "FISH"`, `line 16: duplicate symbol "FISH"`},
		{`name = "bell"`, `name = "\u001b[2J"`, `line 16: the name "\x1b[2J" has a control character`},
		{`name = "bell"`, "", "line 15: this symbol has no name"},
		{"3 = 20", "3 = -20", "line 17: bell pays -20 for 3, and a pay cannot be negative"},
		{"3 = 20", "4 = 20", `line 17: bell pays for "4", which is not a run from 1 to 3`},
		{"3 = 20", "3 = 0.0000001", "line 17: bell pays 0.0000001 for 3, and a pay can have 6 decimals at most"},
		{"3 = 20", `3 = "x"`, "line 17: pays must be a table of numbers"},
		{"pays = { 3 = 50 }", "[symbol.pays]\n2 = 1\n3 = -1", "line 25: cat pays -1"},
		{"scatter = true", "wild = true", `line 27: a game has at most one wild, and "cat" is one already`},
		{"wild = true", "", `line 22: only a wild has except`},
		{`except = ["bell"]`, `except = ["dog"]`, `line 22: except: unknown symbol "dog"`},
		{"[[symbol]]", many + "[[symbol]]", "line 75: a game is limited to 32 symbols"},
	} {
		_, err := Parse("game.toml", []byte(strings.Replace(exampleGame, c.old, c.new, 1)))
		assert.ErrorContains(t, err, "game.toml: "+c.want, c.new)
	}
}

const cleanStrips = "fish,bell,cat\ncat,fish,bell\nbell,fish,fish\nstar,star,\n"

func loadWithStrips(t *testing.T, strips string) (*slots.Game, error) {
	folder := t.TempDir()
	start, end := strings.Index(exampleGame, "reels = "), strings.Index(exampleGame, "[[symbol]]")
	file := exampleGame[:start] + "reels = \"strips.csv\"\n" + exampleGame[end:]
	require.NoError(t, os.WriteFile(filepath.Join(folder, "game.toml"), []byte("\ufeff"+strings.ReplaceAll(file, "\n", "\r\n")), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "strips.csv"), []byte(strips), 0o600))
	return NewSource(filepath.Join(folder, "game.toml")).Load()
}

func TestStripsAsSpreadsheetsSaveThem(t *testing.T) {
	t.Parallel()
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(cleanStrips, ",", "\t"))
	require.NoError(t, err)
	for name, strips := range map[string]string{
		"clean":               cleanStrips,
		"BOM and CRLF":        "\ufeff" + strings.ReplaceAll(cleanStrips, "\n", "\r\n"),
		"UTF-16 with tabs":    utf16,
		"semicolons":          "sep=;\n" + strings.ReplaceAll(cleanStrips, ",", ";"),
		"title and header":    "My game,,\n\nReel 1,Reel 2,Reel 3\n" + cleanStrips,
		"other labels":        "Fish game,v2\nleft,middle,right\n" + cleanStrips,
		"labels like symbols": "cat1,cat2,cat3\n" + cleanStrips,
		"two headers":         "Reel 1,Reel 2,Reel 3\n1,2,3\n" + cleanStrips,
		"remarks":             "Reel 1,Reel 2,Reel 3,Remarks\n" + strings.Replace(cleanStrips, "\n", ",checked\n", 1),
		"numbered header":     "1,2,3\n" + cleanStrips,
		"stop numbers":        "stop,R1,R2,R3\n0,fish,bell,cat\n1,cat,fish,bell\n2,bell,fish,fish\n3,star,star,\n4,,,\n",
		"padding and case":    ", Fish , \"BELL\" ,cat,,\n,,,\n,cat,🐟,bell\n,bell,fish,fish\n,star,star",
	} {
		game, err := loadWithStrips(t, strips)
		require.NoError(t, err, name)
		assert.Equal(t, example(t), game, name)
	}
}

func TestFaultsInStrips(t *testing.T) {
	t.Parallel()
	const noSymbols = "this row has no symbols, and is not the header: unknown symbol "
	for strips, want := range map[string]string{
		"":                            "strips.csv: the file has no strips: it is empty",
		"fish,bell,cat\ncat,dog,bell": `strips.csv: line 2: reel 2: unknown symbol "dog"`,
		"fish,dog,cat\ncat,fish,bell": `strips.csv: line 1: reel 2: unknown symbol "dog"`,
		"dog,dog,dog\n" + cleanStrips: "strips.csv: line 1: this row repeats a label, so it may not be a header",
		"Reel 1,Reel 2,Reel 3\ndog,owl,eel\n" + cleanStrips: `strips.csv: line 2: ` + noSymbols + `"dog"`,
		"Title\nstop,R1,R2\n1,dog,owl\n2,cat,cat":           `strips.csv: line 3: ` + noSymbols + `"dog"`,
		"1,2,3\ndog,owl,eel\n" + cleanStrips:                `strips.csv: line 2: ` + noSymbols + `"dog"`,
		"cats,bells,dog\n" + cleanStrips:                    `strips.csv: line 1: ` + noSymbols + `"cats"; did you mean "cat"?`,
		"fish,bell,cat\ncat,,bell\ncat,cat,cat":             "strips.csv: line 3: reel 2 goes on after an empty cell on line 2",
		"fish,,cat\ncat,,bell":                              "strips.csv: line 1: reel 2 is empty",
		"Reel 1,Reel 2,Reel 3\nfish,cat,":                   "strips.csv: line 2: reel 3 is empty",
		"R2,R1,R3\n" + cleanStrips:                          "strips.csv: line 1: the header has the reels out of order",
		"fish\ncat":                                         "strips.csv: line 1: a game has 2 to 8 reels, not 1",
		"PK\x03\x04":                                        "strips.csv: this is a workbook or an archive, not text; save strips as CSV",
		"\x1f\x8b":                                          "strips.csv: this file is compressed; unpack it first",
		strings.Repeat("cat,cat\n", 10_001):                 "strips.csv: line 10001: reel 1 is too long",
		strings.Repeat(" ", maxFile+1):                      "strips.csv: a file is limited to 1 MB",
	} {
		_, err := loadWithStrips(t, strips)
		assert.ErrorContains(t, err, want)
	}
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ saved, want string }{
		"UTF-8 with a mark": {"\ufeffé\r\nb", "é\nb"},
		"UTF-16":            {"\xfe\xff\x00\xe9\x00\n\x00b", "é\nb"},
	} {
		read, err := ReadText(strings.NewReader(c.saved))
		require.NoError(t, err)
		assert.Equal(t, c.want, string(read), name)
	}
	for saved, line := range map[string]int{"\xe9\x00\n\x00": 1, "\x20\x04\n\x00b\x00": 2, "a\r\n\xe9p\xe9e": 2, "glyph = '🐟' # caf\xe9": 1} {
		_, err := ReadText(strings.NewReader(saved))
		assert.EqualError(t, err, fmt.Sprintf("line %d: this file is not UTF-8 text; save it as UTF-8", line))
	}
}

func TestASourceNoticesEachSave(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save := func(name, content string) {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	source := NewSource(filepath.Join(folder, "game.toml"))
	file := exampleGame + "[free_spins]\nspins.2 = 1\nreels = 'free.csv'"

	save("game.toml", file)
	_, err := source.Load()
	require.ErrorContains(t, err, "game.toml: line 31: cannot read the strips in ")
	assert.False(t, source.Changed())

	save("free.csv", "cat,cat,cat")
	assert.True(t, source.Changed(), "a file that was missing")
	game, err := source.Load()
	require.NoError(t, err)
	assert.Equal(t, []slots.Strip{{2}, {2}, {2}}, game.FreeStrips)

	assert.False(t, source.Changed())
	save("game.toml", strings.Replace(file, "bet = 25", "bet = 26", 1))
	assert.True(t, source.Changed())
}

func TestAGameFromAPipeNeverChanges(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path there")
	}
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer reader.Close()
	_, err = writer.WriteString(exampleGame)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	source := NewSource(fmt.Sprintf("/dev/fd/%d", reader.Fd()))
	game, err := source.Load()
	require.NoError(t, err)
	assert.Equal(t, example(t), game)
	assert.False(t, source.Changed())
}

func TestBuiltInGamesByName(t *testing.T) {
	t.Parallel()
	for name, title := range map[string]string{"": "Sunken Crown", "sunken-crown": "Sunken Crown", "night-market": "Night Market", "Night Market": "Night Market"} {
		game, err := NewSource(name).Load()
		require.NoError(t, err)
		assert.Equal(t, title, game.Name)
		assert.True(t, NewSource(name).IsBuiltIn())
	}
	_, err := NewSource("night-markt").Load()
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.Regexp(t, `^night-markt: .*; did you mean "night-market"\?$`, err.Error())
}

func TestAVeryWideRowIsRefused(t *testing.T) {
	t.Parallel()
	labels := make([]string, 140_000)
	for i := range labels {
		labels[i] = strconv.Itoa(i)
	}
	_, err := loadWithStrips(t, strings.Join(labels, ",")+"\n"+strings.Repeat("cat,", 9))
	assert.ErrorContains(t, err, "strips.csv: line 2: a game has 2 to 8 reels, not 9")
}

func tryStrips(data []byte, symbols slots.Vocabulary) (_ []slots.Strip, err error) {
	defer catch(&err)
	return parseStrips("s.csv", data, symbols), nil
}

func TestNumberedSymbolsMakeSomeStripsAmbiguous(t *testing.T) {
	t.Parallel()
	symbols := (&slots.Rules{Symbols: []slots.Symbol{{Name: "1"}, {Name: "2"}, {Name: "3"}}}).Vocabulary()
	_, err := tryStrips([]byte("1,2,3\n3,3,1"), symbols)
	require.ErrorContains(t, err, "s.csv: line 1: this row could be a header or symbols")
	_, err = tryStrips([]byte("1,3,3\n2,3,1"), symbols)
	require.ErrorContains(t, err, "s.csv: line 1: the first column could be stop numbers or a reel")
	for heading, reels := range map[string]int{"stop,a,b": 2, "reel 1,reel 2,reel 3": 3} {
		strips, err := tryStrips([]byte(heading+"\n1,2,3\n2,3,1"), symbols)
		require.NoError(t, err)
		assert.Len(t, strips, reels)
	}
}

func TestFaultsInCountsAndTheCap(t *testing.T) {
	t.Parallel()
	const strip = `["cat", "bell", "fish"]`
	for _, c := range []struct{ old, new, want string }{
		{strip, `{ cat = 1, fsh = 2 }`, `line 7: reel 3: unknown symbol "fsh"; did you mean "fish"?`},
		{strip, `{ fish = 1, "🐟" = 2 }`, `line 7: reel 3 counts one symbol twice, as "fish" and as "🐟"`},
		{strip, `{ fish = -1 }`, "line 7: reel 3, fish: a count is 0 or more, not -1"},
		{strip, `{ fish = 2.5 }`, "line 7: reel 3, fish: a count is a whole number such as 7, or a list"},
		{strip, `{ fish = [[3]] }`, "line 7: reel 3, fish: a count is a whole number such as 7, or a list of stacks such as [3, 2]"},
		{strip, `{ fish = [3, 0] }`, "line 7: reel 3, fish: a stack is a whole number of stops, 1 or more, not 0"},
		{strip, `{ fish = 0 }`, "line 7: reel 3 is empty"},
		{strip, `{ fish = 9223372036854775807, cat = [9223372036854775807] }`, "line 7: reel 3 is too long"},
		{"bet = 25", "bet = 25\ncap = 0", "line 4: the cap is a whole number of bets, 1 or more, not 0"},
		{"bet = 25", "bet = 25\ncap = 2.5", "line 4: the cap is a whole number of bets, 1 or more, not 2.5"},
		{"bet = 25", "bet = 25\ncap = '5000x'", "line 4: cap must be a whole number of bets"},
		{"bet = 25", "bet = 25\ncap = 1e12", "line 4: the cap is too large"},
		{"scatter = true", "scatter = true\ncap = 5", `unknown key "cap" for a symbol; it goes at the top`},
	} {
		_, err := Parse("game.toml", []byte(strings.Replace(exampleGame, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzStrips(f *testing.F) {
	symbols := example(f).Vocabulary()
	f.Add([]byte(cleanStrips))
	f.Add([]byte("\xff\xfec\x00a\x00t\x00;\x00c\x00a\x00t\x00"))
	f.Add([]byte("title\nstop;Reel 1;Reel 2\n1;\"cat\";fish\n2;;star"))
	f.Fuzz(func(t *testing.T, saved []byte) {
		data, err := ReadText(strings.NewReader(string(saved)))
		if err != nil {
			return
		}
		strips, err := tryStrips(data, symbols)
		if err != nil {
			require.ErrorContains(t, err, "s.csv: ")
			return
		}
		require.NoError(t, checkReelCount(len(strips)))
		for reel, strip := range strips {
			require.NoError(t, checkStopCount(reel, len(strip)))
		}
	})
}

func FuzzGameFile(f *testing.F) {
	f.Add(exampleGame + exampleFeature)
	f.Add("rows=1\nbet=1\nreels=[['a'],['a']]\nsymbol=[{name='a',pays.2=1}]")
	f.Fuzz(func(t *testing.T, file string) {
		noFiles := func(string) ([]byte, error) { return nil, os.ErrNotExist } // the fuzzer may not choose files to read
		game, err := parse("game.toml", []byte(file), noFiles)
		if err != nil {
			require.ErrorContains(t, err, "game.toml: ")
			return
		}
		require.GreaterOrEqual(t, analysis.SheetOf(game).MaxWin, game.Play(random.Seed(1).Reels()).Paid.Win)
	})
}
