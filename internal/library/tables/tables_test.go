package tables

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// brief spells tables on one line each: "d6: 1-3 rain; 4-6 fog", and then their warnings.
func brief(found []Table) string {
	var lines []string
	for _, table := range found {
		if table.Err != nil {
			lines = append(lines, fmt.Sprintf("refused at line %d: %v", table.ErrLine, table.Err))
			continue
		}
		var rows []string
		for _, row := range table.Rows {
			rows = append(rows, fmt.Sprint(row.Range)+" "+row.Text())
		}
		lines = append(lines, table.Die+": "+strings.Join(rows, "; "))
		for _, w := range table.Warnings {
			lines = append(lines, fmt.Sprintf("line %d: %s", w.Line, w.Message))
		}
	}
	return strings.Join(lines, "\n")
}

func fromMarkdown(t *testing.T, source string) []Table {
	t.Helper()
	found, err := FromMarkdown(source)
	require.NoError(t, err)
	return found.Tables
}

// pipeTable makes Markdown of a header and rows such as "1|rain".
func pipeTable(header string, rows ...string) string {
	delimiter := strings.Repeat("|-", strings.Count(header, "|")+1)
	return "|" + header + "|\n" + delimiter + "|\n|" + strings.Join(rows, "|\n|") + "|\n"
}

func TestRangesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for want, cells := range map[string][]string{
		"[7]":        {"7", "07", "7.", "7)", "7.0", "+7", "７"},
		"[1-5]":      {"01-05", "1 – 5", "1—5", "1‑5", "1 to 5", "1..5", "1~5", "01-05%", "'1-5", `="1-5"`},
		"[96-100]":   {"96–00", "96-100"},
		"[100]":      {"00"},
		"[0]":        {"0", "000000000000000000000"},
		"[0-9]":      {"00-09"},
		"[9-10]":     {"9-0"},
		"[991-1000]": {"991-000"},
		"[10+]":      {"10+", "10 +", ">=10", "≥ 10", ">9", "10 or More", "10-12+"},
		"[<=1]":      {"<=1", "≤1", "<2", "1-", "1 or less"},
		"[-3 to -1]": {"-3--1", "−3 to −1"},
		"[2 12]":     {"2, 12", "2 or 12"},
		"[]":         {"", "-", "one", "1st", "d6", "1.5", "1/2", "1-2-3", "<1-3", "1 gp", "1 2", "99999999999999999999"},
	} {
		for _, cell := range cells {
			assert.Equal(t, want, fmt.Sprint(parseRanges(cell)), cell)
		}
	}
}

func TestTheDieInAHeader(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]string{
		"d20": "d20", "1D100": "1d100", "d%": "d%", "**2d6**": "2d6", "`dice: 1d100`": "1d100", "dice:d8": "d8",
		"Roll (d8)": "d8", "d12 + d8": "d12+d8", "d20 + level": "d20", "2W6": "2d6", "3T6": "3d6", "Д6": "d6", "2к6": "2d6", "T2": "d4", "%": "d100", "d00": "d100", "4dF": "4dF",
		"2d20kh1": "2d20kh1", "Roll": "d4", "Die Roll": "d4", "": "d4",
	} {
		found := fromMarkdown(t, pipeTable(header+"|Result", "<=3|low", "4+|high"))
		if assert.Len(t, found, 1, header) {
			assert.Equal(t, want, found[0].Die, header)
		}
	}
	for _, header := range []string{"Level", "#", "Hit Dice", "Gold5", "Year"} {
		assert.Empty(t, fromMarkdown(t, pipeTable(header+"|Result", "1|low", "2|high")), header)
	}
}

func TestMarkdownTables(t *testing.T) {
	t.Parallel()
	const weather = "d2: 1 rain; 2 fog"
	for name, test := range map[string]struct{ source, want string }{
		"without outer pipes": {"d2 | Sky\n--|--\n1 | rain\n2 | fog", weather},
		"in a callout":        {"> [!note]\n> |d2|Sky|\n> |-|-|\n> |1|rain|\n> |2|fog|\n", weather},
		"between text":        {"Roll:\n" + pipeTable("d2|Sky", "1|rain", "2|fog") + "Then rest.", weather},
		"in any order":        {pipeTable("d2|Sky", "2|fog", "**1**|rain"), weather},
		"an empty header":     {pipeTable(" | ", "d2|Sky", "1|rain", "2|fog"), weather},
		"a title as header":   {pipeTable("Weather| ", "d2|Sky", "1|rain", "2|fog"), weather},
		"a repeated header":   {pipeTable("d2|Sky", "1|rain", " | ", "d2|Sky", "2|fog"), weather},
		"in a code block":     {"```\n" + pipeTable("d2|Sky", "1|rain") + "```", ""},
		"no ranges":           {pipeTable("d2|Sky", "a|rain", "b|fog"), ""},
		"no text":             {pipeTable("d2", "1", "2"), ""},
		"more columns":        {pipeTable("d2|Item|Cost|Note", "1|rope|3|", "2|lamp|4|lit"), "d2: 1 rope · 3; 2 lamp · 4 · lit"},
		"numbers in the text": {pipeTable(" | | | ", "1|rope|10|gp", "2|lamp|25|gp"), "d2: 1 rope · 10 · gp; 2 lamp · 25 · gp"},
		"folded":              {pipeTable("d3|N|d3|N", "1|a|3|c", "2|b||"), "d3: 1 a; 2 b; 3 c"},
		"folded across":       {pipeTable("Roll|N||Roll|N", "1|a||2|b", "3|c||4|d"), "d4: 1 a; 2 b; 3 c; 4 d"},
		"folded, no headers":  {pipeTable("d6|N||||", "1|a|3|c|5|e", "2|b|4|d|6|f"), "d6: 1 a; 2 b; 3 c; 4 d; 5 e; 6 f"},
		"side by side":        {pipeTable("d2|N|d2|M", "1|a|1|c", "2|b|2|d"), "d2: 1 a; 2 b\nd2: 1 c; 2 d"},
		"right after an id":   {pipeTable("d1|N", "1|a") + "^a\n" + pipeTable("d1|N", "1|b") + "^b", "d1: 1 a\nd1: 1 b"},
		"the 0 of a d10":      {pipeTable("d10|N", "1-9|a", "0|b"), "d10: 1-9 a; 10 b"},
		"rows from 2":         {pipeTable("Roll|N", "2-6|a", "7-11|b"), "d10+1: 2-6 a; 7-11 b"},
		"rows beyond the die": {pipeTable("d2|N", "0|a", "1-2|b", "3-9|c"), "d2: 0 a; 1-2 b; 3-9 c"},
		"d66 by its header":   {pipeTable("d66|N", "11-36|a", "41-66|b"), "d6*10+d6: 11-36 a; 41-66 b"},
		"d66 by its rows":     {pipeTable("2d6|N", "11-36|a", "41-66|b"), "d6*10+d6: 11-36 a; 41-66 b"},
		"d666":                {pipeTable("d666|N", "111-366|a", "411-666|b"), "d6*100+d6*10+d6: 111-366 a; 411-666 b"},
		"66 sides":            {pipeTable("d66|N", "1-36|a", "37-66|b"), "d66: 1-36 a; 37-66 b"},

		"a fold that lacks a row": {pipeTable(" | | | ", "1|a|5|d", "2|b|6|e", "3|c|7|f"), "d7: 1 a; 2 b; 3 c; 5 d; 6 e; 7 f\nline 3: no row has 4"},

		"empty front matter":     {"---\n---\n" + pipeTable("d2|Sky", "1|rain", "2|fog") + "\n---\n", weather},
		"a continued row":        {pipeTable("d2|N|M", "1|a|x", "|b|", "|c|y", "2|d|z", "|e|"), "d2: 1 a b c · x y; 2 d e · z"},
		"a broken row":           {"|d2|N|\n|-|-|\n|1|a gull\nlands |\n|2|b|\n", "d2: 1 a gull lands; 2 b"},
		"a range left out":       {pipeTable("d3|N", "1|a", "|b", "3|c"), "d3: 1 a; 3 c\nline 4: \"b\" has no range, so it is left out\nline 5: no row has 2"},
		"2d6 without its 12":     {pipeTable("2d6|N", "2-10|a", "11|b"), "2d6: 2-10 a; 11 b\nline 4: no row has 12"},
		"three dice":             {pipeTable("Roll|N", "3 or less|a", "4-17|b", "18+|c"), "3d6: <=3 a; 4-17 b; 18+ c"},
		"dice that are unclear":  {pipeTable("Roll|N", "2-6|a", "7-9|b", "10+|c"), "refused at line 1: the rows from 2 may be for one die or several; name the dice in the header, as in 2d6"},
		"an end that is unclear": {pipeTable("Roll|N", "1-5|a", "6-l0|b"), `refused at line 4: "6-l0" is not a range such as 7 or 1-5, and without it there is no telling which die the table is for`},

		"a gap":          {pipeTable("d6|N", "1|a", "4-6|b"), "d6: 1 a; 4-6 b\nline 4: no row has 2-3"},
		"a gap in a d66": {pipeTable("d66|N", "11-26|a", "41-66|b"), "d6*10+d6: 11-26 a; 41-66 b\nline 4: no row has 31-36"},
		"a late start":   {pipeTable("d6|N", "3-6|a"), "d6: 3-6 a\nline 3: no row has 1-2"},
		"an overlap":     {pipeTable("d6|N", "3-4|a", "1-6|b"), "d6: 1-2 b; 3-4 a; 5-6 b\nline 4: 3-4 is also in the row on line 3, which wins"},
		"backwards":      {pipeTable("d6|N", "6-4|a", "1-3|b"), "d6: 1-3 b; 4-6 a\nline 3: the range 6-4 is backwards, and is read as 4-6"},
		"too large a die": {
			pipeTable("1d300|N", "1-100|a"), "d100: 1-100 a\nline 1: 1d300 can roll past 100, where the rows end, so d100 is used",
		},
		"no such die": {pipeTable("d0|N", "1-2|a"), "refused at line 1: its die, d0, cannot be rolled"},
		"a typo": {
			pipeTable("d2|N", "1-2|a", "l|b", "|c"),
			"d2: 1-2 a\nline 4: \"l\" is not a range such as 7 or 1-5, so its row is left out\nline 5: \"c\" has no range, so it is left out",
		},
	} {
		assert.Equal(t, test.want, brief(fromMarkdown(t, test.source)), name)
	}
}

func TestWhatNamesATable(t *testing.T) {
	t.Parallel()
	table := pipeTable("d1|Sky", "1|rain")
	for source, want := range map[string][2]string{
		table:                                            {"", ""},
		table + "^now":                                   {"now", ""},
		table + "\n\n^later-on\nText.":                   {"later-on", ""},
		table + "| ^in-a-row | |\n":                      {"in-a-row", ""},
		strings.TrimSpace(table) + " ^beside":            {"beside", ""},
		table + "\nText.\n\n^of-the-text":                {"", ""},
		"> |d1|Sky|\n> |-|-|\n> |1|rain|\n\n^of-a-quote": {"of-a-quote", ""},
		"# Far\n## *Near* [[x|by]]\nText.\n\n" + table:   {"", "Far > Near by"},
		"Underlined\n---\n" + table:                      {"", "Underlined"},
		"---\ntags: x\n---\n" + table:                    {"", ""},
	} {
		found := fromMarkdown(t, source)
		require.Equal(t, "d1: 1 rain", brief(found), source)
		assert.Equal(t, want, [2]string{found[0].ID, strings.Join(found[0].Headings, " > ")}, source)
	}
}

func TestMarkupIsDropped(t *testing.T) {
	t.Parallel()
	for cell, want := range map[string]string{
		"A **lost** _old_ [tinker](people/tinker.md)":      "A lost old tinker",
		`[[Inn]], [[People/Ash\|Ash]], [[Birch|her]]`:      "Inn, Ash, her",
		"[CR:: 2], [Kind:: [[Imp]]]":                       "CR: 2, Kind: Imp",
		"a [map][there]":                                   "a map",
		"==gold== ~~lead~~ %%secret%% `tin`[^1]":           "gold lead tin",
		"one<br>two <b>bold</b> <name> &amp; \\*":          "one two bold <name> & *",
		"2d6*10 gp, 1d4*5 sp, snake_case_name":             "2d6*10 gp, 1d4*5 sp, snake_case_name",
		"briars&thorns &amp; moss, \\&amp;":                "briars&thorns & moss, &amp;",
		`![[imp.png\|100]] imps ![an elf\|20x30](elf.png)`: "imps an elf",
		"![[maps/cave.png]]":                               "cave.png",
		"a stile %% `x` **y** [[z]] %% `%%` 5%":            "a stile %% 5%",
		"==a *b*== x == y, a=b, [[a_b_c d*e*]]":            "a b x == y, a=b, a_b_c d*e*",
		"a {grey|green} cloak":                             "a {grey|green} cloak",
		"a heron | *very* old | %% x %%":                   "a heron | very old",
		"1. *first*":                                       "1. first",
		"`dice: 2d6*10|avg` gp":                            "`dice: 2d6*10|avg` gp",
		"\x1b[31mred &#27;[0m":                             "␛[31mred ␛[0m",
	} {
		found := fromMarkdown(t, pipeTable("d1|Text", "1|"+cell)+"\n[there]: map.md\n")
		assert.Equal(t, "d1: 1 "+want, brief(found))
	}
}

func TestSpreadsheetsAndText(t *testing.T) {
	t.Parallel()
	const weather = "d6: 1-3 rain; 4-6 fog, thick"
	for name, test := range map[string]struct{ source, want string }{
		"commas":               {"1-3,rain\n4-6,\"fog, thick\"\n", weather},
		"commas in the text":   {"1-3,rain\n4-6,fog, thick\n", weather},
		"spaces":               {"1-3 , rain\n4-6, \"fog, thick\"\n", weather},
		"semicolons":           {"1-3;rain\n4-6;fog, thick", weather},
		"tabs":                 {"1-3\train\n\n4-6\tfog, thick\n\t\n", weather},
		"a title and a header": {"Weather,,\n,,\nRange,Sky,\n1-3,rain,\n4-6,\"fog,\nthick\",\n", weather},
		"a die in the title":   {"Sky (2d3)\nRoll,Sky\n2-6,rain\n", "2d3: 2-6 rain"},
		"an empty column":      {",1-3,rain\n,4-6,\"fog, thick\"\n", weather},
		"numbered rows":        {",d6,Sky\n0,1-3,rain\n1,4-6,\"fog, thick\"\n", weather},
		"ranges last":          {"Sky;d6\nrain;1-3\nfog, thick;4-6\n", weather},
		"min and max":          {"Min;Max;Sky\n1;3;rain\n4;6;fog, thick\n", weather},
		"pasted from a book":   {"d6 Sky\n1-3 rain\n4-6 fog, thick\n", weather},
		"more columns":         {"1,rope,3 gp\n2,lamp\n", "d2: 1 rope · 3 gp; 2 lamp"},
		"folded":               {"d4,N,d4,N\n1,a,3,c\n2,b,4,d\n", "d4: 1 a; 2 b; 3 c; 4 d"},
		"loose quotes":         {"1,\"Halt!\" he says\n2,a 5\" nail\n3,\"open\n4,shut\n", `d4: 1 "Halt!" he says; 2 a 5" nail; 3 "open; 4 shut`},
		"a date for a range": {
			"d6,Sky\n03-Jan,rain\n4-6,fog\n",
			`refused at line 2: "03-Jan" is a date, as a spreadsheet makes of a range such as 1-3; format the column as text, and type the ranges again`,
		},
		"a list":              {"rain\n\nfog, thick\nsnow\n", "d3: 1 rain; 2 fog, thick; 3 snow"},
		"a numbered list":     {"1. rain\n2. fog\n", "d2: 1 rain; 2 fog"},
		"a list with numbers": {"1 ogre\n2 orcs\n1,000 rats\n", "d3: 1 1 ogre; 2 2 orcs; 3 1,000 rats"},
		"a list of amounts":   {"1,000 gp\n2,500 gp\n", "d2: 1 1,000 gp; 2 2,500 gp"},
		"a list of numbers":   {"10\n50\n", "d2: 1 10; 2 50"},
		"nothing":             {"\n \n", ""},
	} {
		assert.Equal(t, test.want, brief(FromSpreadsheet(test.source)), name)
		assert.Equal(t, test.want, brief(FromText(test.source)), name)
	}
	assert.Equal(t, `d2: 1 fog, thick; 2 rain`, brief(FromSpreadsheet("\"fog, thick\",\nrain,\n")))
	assert.Equal(t, `d2: 1 "Halt!"; 2 a,b`, brief(FromText("- \"Halt!\"\n- a,b\n")))
}

func TestWhatARowRolls(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"2d4 wolves and a D6":                                   "{2d4} wolves and a {d6}",
		"1d4 + 1 orcs, 2d6 x 1,000gp, d% or d66":                "{1d4+1} orcs, {2d6*1000}gp, {d%} or {d6*10+d6}",
		"4d6dl1, 1d6/1d8, 1d6匹":                                 "{4d6dl1}, {1d6}/{1d8}, {1d6}匹",
		"a pike (d8, bulky), (1d4 left), 2d6 (7) rats, 1d4 (9)": "a pike (d8, bulky), ({1d4} left), {2d6} rats, {1d4} (9)",
		"2W4 Marder, 1T6+1 älgar, 2К6, 1д66":                    "{2w4} Marder, {1t6+1} älgar, {2к6}, {d6*10+d6}",
		"area W4, tier T2, on 2026-01-03T12:00":                 "area W4, tier T2, on 2026-01-03T12:00",
		"R2D2, d20s, 3d6fa2, https://a.test/d20":                "R2D2, d20s, 3d6fa2, https://a.test/d20",
		"`dice: 1d8|avg` (1d8) fire (`dice: d4`)":               "{1d8} fire ({d4})",
		"@loot. @inn.rooms(d6+1), ash@inn.test":                 "{@loot}. {@inn.rooms(d6+1)}, ash@inn.test",
		"`dice: [[Inn#^a]]` `dice: [[Inn^b]]|Name`":             "{Inn a} {Inn b}",
		"`dice: [[#Rooms]]` `dice: 2[[x/Inn.md|i]]`":            "{ Rooms} {x/Inn.md }, {x/Inn.md }",
		"`dice: [](Old%20Inn%20(2).md#^a)`":                     "{Old Inn (2).md a}",
	} {
		var got strings.Builder
		for _, part := range splitText(row, maxRolled) {
			switch {
			case part.Link != nil:
				got.WriteString("{" + part.Link.Note + " " + part.Link.Table + "}")
			case part.Dice+part.Name != "":
				got.WriteString("{" + part.Dice + part.Name + "}")
			default:
				got.WriteString(part.Text)
			}
		}
		assert.Equal(t, want, got.String())
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	assert.Len(t, FromText(strings.Repeat("a\n", MaxRows))[0].Rows, MaxRows)
	require.EqualError(t, FromText(strings.Repeat("a\n", MaxRows+1))[0].Err, "a table is limited to 100,000 rows")
	require.EqualError(t, FromText(strings.Repeat("1,a\n,b\n", MaxRows+1))[0].Err, "a table is limited to 100,000 rows")
	parts := splitText(strings.Repeat("d6 ", maxRolled+1), maxRolled)
	assert.Equal(t, Part{Text: " d6 "}, parts[len(parts)-1])
	assert.Empty(t, fromMarkdown(t, strings.Repeat("- ", 100_000)+"|"))
	_, err := FromMarkdown(pipeTable(strings.Repeat("a|", 10_000)) + strings.Repeat("|1\n", 10_000))
	assert.EqualError(t, err, "a note is limited to 1,000,000 paragraphs and cells, and a table to 100,000 rows")
}

func TestEachNumberGoesToTheFirstRowThatHasIt(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		written := make([]Row, rapid.IntRange(1, 8).Draw(t, "rows"))
		for i := range written {
			low := rapid.IntRange(1, 20).Draw(t, "low")
			written[i] = Row{Range: Range{float64(low), float64(rapid.IntRange(low, 20).Draw(t, "high"))}, Line: i + 1}
		}
		lineOf := func(rows []Row, number float64) int {
			for _, row := range rows {
				if row.Low <= number && number <= row.High {
					return row.Line
				}
			}
			return 0
		}
		arranged := new(Table).withoutOverlaps(written)
		for number := range 22 {
			require.Equal(t, lineOf(written, float64(number)), lineOf(arranged, float64(number)))
		}
	})
}

// FuzzRead checks that whatever a file holds, its tables can be rolled and shown.
func FuzzRead(f *testing.F) {
	f.Add("# A\n" + pipeTable("d66|N|d66|M", "11-36|2d4 **a**|41-66|`dice: 2[[A#^b]]`", "<=1|@b(1)|9-3|[x](y)") + "^b")
	f.Add("Title;\n2d6;Mood\n2-5;\"a;\nb\"\n6+;c, d\n")
	f.Add("Min,Max,Text\n1,3,\"a\n4,00,b\n")
	f.Add("## d2 x\n1. a\n2. [b](c)\n\n" + pipeTable("A|B|N", "1-2|--|a", "3|1-3|b", "A|B|M", "1|1|c") + "\n" + pipeTable("2d6|2-6|7+", "M|a|b"))
	f.Add("item,weight\na,2\n")
	f.Add(",")
	f.Add("a (70%)\n30% b\n")
	f.Add("d66,N\n12-36,a\n41-65,b\n")
	f.Add("1. a\n2-3 b\n- c\n")
	f.Fuzz(func(t *testing.T, source string) {
		source = strings.ToValidUTF8(source, "?")
		found, _ := FromMarkdown(source)
		for _, table := range slices.Concat(found.Tables, found.Lists, FromSpreadsheet(source), FromText(source)) {
			if table.Err != nil {
				continue
			}
			_, err := parser.Parse(table.Die)
			require.NoError(t, err, table.Die)
			require.NotEmpty(t, table.Rows)
			previous := math.Inf(-1)
			for i, row := range table.Rows {
				require.True(t, (i == 0 || previous < row.Low) && row.Low <= row.High, "the rows are not in order")
				previous = row.High
				for _, part := range splitText(row.Text(), maxRolled) {
					require.Equal(t, text.Clean(part.Text), part.Text)
				}
			}
		}
	})
}
