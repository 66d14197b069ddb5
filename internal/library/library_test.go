package library

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/dicetest"
	"dicetui/internal/engine"
	"dicetui/internal/parser"
	"dicetui/internal/resolve"
)

// files is the contents of a folder, by path.
type files map[string]string

func (contents files) writeTo(t testing.TB, folder string) string {
	t.Helper()
	for name, content := range contents {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return folder
}

func open(t testing.TB, options Options) *Library {
	t.Helper()
	lib, err := Open(options)
	require.NoError(t, err)
	return lib
}

func (contents files) open(t testing.TB) *Library {
	t.Helper()
	return open(t, Options{Folder: contents.writeTo(t, t.TempDir())})
}

func saved(t *testing.T, lines ...string) resolve.Definitions {
	t.Helper()
	definitions := resolve.Definitions{}
	for _, line := range lines {
		require.NoError(t, definitions.Define(line))
	}
	return definitions
}

func rollWith(lib *Library, notation string, faces ...float64) (engine.Result, error) {
	line, err := parser.Parse(notation)
	if err != nil {
		return engine.Result{}, err
	}
	rolls, err := resolve.InRow(line, lib.names(), nil)
	if err != nil {
		return engine.Result{}, reasonOf(err)
	}
	result, err := (&engine.Roller{Source: &engine.Given{Faces: faces}}).Roll(rolls[0].Expr)
	result.Warnings = slices.Compact(slices.Concat(rolls[0].Warnings, result.Warnings))
	return result, err
}

// tell returns a roll's error, or its total, verdict and warnings, with paths from the library's folder.
func tell(lib *Library, notation string, faces ...float64) string {
	result, err := rollWith(lib, notation, faces...)
	if err != nil {
		return relative(lib, err.Error())
	}
	told := strings.TrimSpace(fmt.Sprint(result.Total, " ", result.Verdict))
	return relative(lib, strings.Join(append([]string{told}, result.Warnings...), "\n"))
}

func relative(lib *Library, message string) string {
	return filepath.ToSlash(strings.ReplaceAll(message, lib.options.Folder+string(filepath.Separator), ""))
}

func faultsOf(lib *Library) (messages []string) {
	for _, fault := range lib.Faults() {
		messages = append(messages, relative(lib, fault.Error()))
	}
	return messages
}

// namesOf leaves out the built-in systems.
func namesOf(catalog *Catalog) (names []string) {
	for _, entry := range catalog.sorted {
		if !entry.BuiltIn {
			names = append(names, entry.Name)
		}
	}
	return names
}

func oneRow(row string) string { return "|d1|Result|\n|-|-|\n|1|" + row + "|\n\n" }

func readCases[Case any](t *testing.T, name string) (cases []Case) {
	t.Helper()
	file, err := os.Open(filepath.Join("testdata", "cases", name))
	require.NoError(t, err)
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var next Case
		require.NoError(t, json.Unmarshal(lines.Bytes(), &next))
		cases = append(cases, next)
	}
	require.NotEmpty(t, cases)
	return cases
}

func TestTheCasesOfTables(t *testing.T) {
	t.Parallel()
	type tableCase struct {
		Library, Notation, Says string
		Saved, Has, Lacks       []string
		Faces                   []float64
		Total                   *float64
		Verdict                 *string
		FollowUp                string `json:"follow_up"`
		Error                   bool
		Warning                 *bool
	}
	for _, c := range slices.Concat(readCases[tableCase](t, "tables.jsonl"), readCases[tableCase](t, "vault.jsonl"), readCases[tableCase](t, "notes.jsonl")) {
		lib := open(t, Options{Paths: []string{filepath.Join("testdata", "cases", c.Library)}, Saved: saved(t, c.Saved...)})
		result, err := rollWith(lib, c.Notation, c.Faces...)
		if c.Error {
			require.ErrorContains(t, err, c.Says, c.Notation)
			continue
		}
		require.NoError(t, err, c.Notation)
		assert.Equal(t, c.FollowUp, result.FollowUp, c.Notation)
		if c.Total != nil {
			assert.InDelta(t, *c.Total, result.Total, 0, c.Notation)
		}
		if c.Verdict != nil {
			assert.Equal(t, *c.Verdict, result.Verdict, c.Notation)
		}
		if c.Warning != nil {
			assert.Equal(t, *c.Warning, len(result.Warnings) > 0, c.Notation)
		}
		for _, words := range c.Has {
			assert.Contains(t, result.Verdict, words, c.Notation)
		}
		for _, words := range c.Lacks {
			assert.NotContains(t, result.Verdict, words, c.Notation)
		}
	}
}

func TestNamesComeFromFilesAndHeadings(t *testing.T) {
	t.Parallel()
	column := func(header string) string { return strings.Replace(oneRow("a"), "Result", header, 1) }
	lib := files{
		"(Wild) Magic!.MD":               oneRow("a"),
		"deep/er/⚔️ E\u0301pée v1.2.txt": "a",
		"inn.md":                         column("First") + "# Rooms\n" + oneRow("a") + oneRow("b") + column("Smell") + "# Guests\n" + oneRow("c") + oneRow("d") + "^guests",
		"thorin.dice":                    "@Thorin = 1\n@axe = 2",
		"prose.md":                       "No table here.",
		".hidden.txt":                    "a",
		".trash/old.txt":                 "a",
		"~$open sheet.csv":               "a",
		"picture.png":                    "a",
	}.open(t)
	assert.Equal(t, []string{
		"wild_magic", "épée_v1_2", "inn.first", "inn.rooms", "inn.rooms_2", "inn.smell", "inn.guests_2", "inn.guests", "thorin", "thorin.axe",
	}, namesOf(lib.Catalog()))
	assert.Empty(t, lib.Faults())
	assert.Equal(t, "1 a", tell(lib, "@ÉPÉE_V1_2", 1))
	assert.Equal(t, "1 a", tell(lib, "@wild_magic.result", 1))
	assert.Equal(t, "1", tell(lib, "@thorin.thorin"))
}

func TestWhichNameWins(t *testing.T) {
	t.Parallel()
	folder := files{
		"a.dice": "@a = 3", "b.dice": "@b = 3", "pbta.dice": "@pbta = 3", "dnd.dice": "@save = 3",
		"x/loot.txt": "first", "y/Loot.txt": "second", "a/loot.md": "Only prose.",
	}.writeTo(t, t.TempDir())
	given := files{"a.dice": "@a = 2", "b.dice": "@b = 2"}.writeTo(t, t.TempDir())
	lib := open(t, Options{Paths: []string{given, filepath.Join(given, "b.dice")}, Folder: folder, Saved: saved(t, "@a = 1")})
	assert.Equal(t, "123", tell(lib, "@a*100 + @b*10 + @pbta"))
	assert.Equal(t, "3", tell(lib, "@dnd.save"))
	assert.Equal(t, "0 miss", tell(lib, "@dnd.attack(d20, 10, 1)", 2), "a file hides only the names that it has")
	const clash = "y/Loot.txt: @loot is also the name of x/loot.txt, which comes first and wins"
	assert.Equal(t, "1 first\n"+clash, tell(lib, "@loot", 1))
	assert.Equal(t, []string{clash}, faultsOf(lib))
}

const thorin = `# Not help: an empty line follows.

# Swing
# the axe.
@axe(@ac = 15,
	@bonus = @str) =  # at a foe

  d20 + @bonus
# + 100
    vs @ac
@str = 4
@broken = 1 +
  2d
@lost = @nothing
@str = 5
@cut = 1
+ 2
@ = 1
@grade = d2 {
  1: "low # not a comment",
  2: high
}
`

func TestADiceFile(t *testing.T) {
	t.Parallel()
	lib := open(t, Options{Folder: files{"thorin.dice": thorin}.writeTo(t, t.TempDir()), Saved: saved(t, "@str = 99")})
	axe, _ := lib.Catalog().Item("Thorin.AXE")
	assert.Equal(t, "@thorin.axe(@ac = 15, @bonus = @str)", axe.Signature())
	assert.Equal(t, "Swing the axe. at a foe", axe.Help)
	assert.Equal(t, 5, axe.Line)
	assert.Equal(t, "14", tell(lib, "@thorin.axe(3, 4)", 10))
	assert.Equal(t, "1 low # not a comment", tell(lib, "@thorin.grade", 1))
	assert.Equal(t, "4\nthorin.dice:15: @str is already defined on line 11, which wins", tell(lib, "@thorin.str"))
	faults := faultsOf(lib)
	require.Len(t, faults, 5)
	assert.Contains(t, faults[0], "thorin.dice:13: in @broken, expected")
	assert.Equal(t, faults[0], tell(lib, "@thorin.broken"))
	assert.Equal(t, []string{
		"thorin.dice:14: in @lost, nothing is called @nothing",
		"thorin.dice:15: @str is already defined on line 11, which wins",
		"thorin.dice:17: " + strayLine,
		`thorin.dice:18: a name must follow the "@"`,
	}, faults[1:])
}

func TestAFilesOpeningCommentIsHelpOnlyForWantOfOther(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"\n# A dwarf.\n@axe = d12 # swing": "swing", "# Swing\n@axe = d12": "Swing", "@a = 1\n# Swing\n@axe = d12 # hard": "Swing hard",
	} {
		axe, _ := files{"thorin.dice": source}.open(t).Catalog().Item("thorin.axe")
		assert.Equal(t, want, axe.Help)
	}
}

func TestWhatIsSaidOfAMissingName(t *testing.T) {
	t.Parallel()
	lib := files{"Forest Road.md": "# Finds\n" + oneRow("a") + "# Foes\n" + oneRow("b"), "diary.md": "Prose.", "thorin.dice": "@greataxe = 1"}.open(t)
	for name, want := range map[string]string{
		"@forest_road.fnids": "did you mean @forest_road.finds?",
		"@forest_raod.finds": "did you mean @forest_road.finds?",
		"@forest":            "did you mean @forest_road.finds?",
		"@greataxe":          "did you mean @thorin.greataxe?",
		"@baldes":            "did you mean @blades?",
		"@forest_road":       "@forest_road is a file; name a roll in it: @forest_road.finds or @forest_road.foes",
		"@diary":             "diary.md: " + markdownFormat.whenEmpty,
	} {
		assert.Contains(t, tell(lib, name), want)
	}
}

func TestRowsRollInPlace(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"2d4 wolves, 0d6 bears":                  "1 2 (2d4) wolves, 0d6 bears",
		"takes 7 (2d6) fire in room 9 (d4)":      "1 takes 2 (2d6) fire in room 9 (d4)",
		`"{d6}" \ {braces}`:                      `1 "{1 (d6)}" \ {braces}`,
		"@bonus and @own, @loot(5)":              "1 7 and mine, near",
		"`dice: [[Loot]]`":                       "1 near",
		"`dice: [[a/Loot]]`":                     "1 far",
		"`dice: [](../a/Loot.md#^of-a)`":         "1 far",
		"`dice: [[#Own]]` `dice: 2[[Note^own]]`": "1 mine mine, mine",
	} {
		folder := files{
			"a/Loot.md": oneRow("far") + "^of-a", "b/loot.md": oneRow("near"),
			"b/note.md": "# Row\n" + oneRow(row) + "# Own\n" + oneRow("mine"),
		}.writeTo(t, t.TempDir())
		lib := open(t, Options{Paths: []string{filepath.Join(folder, "b")}, Folder: folder, Saved: saved(t, "@bonus = 7")})
		assert.Equal(t, want, tell(lib, "@note.row", slices.Repeat([]float64{1}, 5)...))
		assert.Empty(t, lib.Faults(), row)
	}
}

func TestALinkPrefersItsOwnFoldersAndThenTheNoteBesideIt(t *testing.T) {
	t.Parallel()
	for link, want := range map[string]string{"Loot": "1 beside", "b/Loot": "1 named", "elsewhere/Loot": "1 beside"} {
		lib := files{
			"a/Loot.md": oneRow("first"), "b/Loot.md": oneRow("named"), "c/Loot.md": oneRow("beside"),
			"c/note.md": oneRow("`dice: [[" + link + "]]`"),
		}.open(t)
		assert.Equal(t, want, tell(lib, "@note", 1, 1), link)
	}
}

func TestABadReferenceStaysAsText(t *testing.T) {
	t.Parallel()
	lib := files{"a.txt": "to @b", "b.txt": "back to @a", "c.md": oneRow("@nothing or `dice: [[Gone#^x]]`")}.open(t)
	assert.Regexp(t, "^1 to back to @a\n.*@a", tell(lib, "@a", 1, 1))
	assert.Regexp(t, `^1 @nothing or \[\[Gone#\^x\]\]\n.*c.md:3: nothing is called @nothing.*\n.*c.md:3: no note is called "Gone"`, tell(lib, "@c", 1))
	assert.Equal(t, []string{
		"b.txt:1: @a leads back to this table, and then stays as text",
		"c.md:3: @nothing stays as text: nothing is called @nothing",
		`c.md:3: [[Gone#^x]] stays as text: no note is called "Gone"`,
	}, faultsOf(lib))
}

func TestAFaultyFileStopsOnlyItself(t *testing.T) {
	t.Parallel()
	lib := files{
		"latin.txt":  "rain\ncaf\xe9",
		"wide.txt":   "r\x00a\x00",
		"marked.txt": "\xff\xfeo\x00k\x00\r\x00\n\x00",
		"huge.txt":   strings.Repeat("x", MaxFileSize+1),
		"coin.md":    "\xe9",
		"!!!.txt":    "a",
	}.open(t)
	assert.Equal(t, "1 ok", tell(lib, "@marked", 1))
	assert.Equal(t, "latin.txt:2: this file is not UTF-8 text; save it as UTF-8", tell(lib, "@latin"))
	assert.Equal(t, "0 heads\ncoin.md:1: this file is not UTF-8 text; save it as UTF-8", tell(lib, "@coin", 1))
	assert.Equal(t, []string{
		"!!!.txt: its name has no letter or digit, so nothing in it can be named; rename it",
		"coin.md:1: this file is not UTF-8 text; save it as UTF-8",
		"huge.txt: a file is limited to 5 MB",
		"latin.txt:2: this file is not UTF-8 text; save it as UTF-8",
		"wide.txt:1: this file is not UTF-8 text; save it as UTF-8",
	}, faultsOf(lib))
}

func TestTooManyFilesAreRefused(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("it makes 20,000 files")
	}
	folder := files{"0.txt": "a"}.writeTo(t, t.TempDir())
	for i := 1; i < MaxFiles; i++ {
		require.NoError(t, os.Link(filepath.Join(folder, "0.txt"), filepath.Join(folder, fmt.Sprint(i, ".txt"))))
	}
	assert.Equal(t, "1 a", tell(open(t, Options{Folder: folder}), "@7", 1))
	lib := open(t, Options{Folder: files{"more.txt": "a"}.writeTo(t, folder)})
	assert.Contains(t, tell(lib, "@7", 1), "a library is limited to 20,000 files")
	assert.Equal(t, "0 heads", tell(lib, "@coin", 1))
}

func TestWhatDoublesAtEachStepIsRefused(t *testing.T) {
	t.Parallel()
	dicetest.SkipUnderRace(t)
	definitions, note := "@a0 = d6\n", "# t0\n"+oneRow("x")
	for i := range 60 {
		definitions += fmt.Sprintf("@a%d = @a%d + @a%[2]d\n", i+1, i)
		note += fmt.Sprintf("# t%d\n", i+1) + oneRow(fmt.Sprintf("@t%d(1) @t%[1]d(1)", i))
	}
	lib := files{"rolls.dice": definitions, "tables.md": note}.open(t)
	assert.Contains(t, tell(lib, "@rolls.a60"), "is limited to")
	assert.Contains(t, tell(lib, "@tables.t60(1)"), "is limited to")
}

func TestNoEscapeSequenceGetsThrough(t *testing.T) {
	t.Parallel()
	lib := files{"a.dice": "# \x1b[2J\n@a(@b = \"\u009b\") = \"\x1b]0;x\a\"\n@c = \x1b", "b.csv": "d1,\x1b[1m\n1,\x1b[31m\n\x1b,x"}.open(t)
	shown := fmt.Sprint(tell(lib, "@a"), tell(lib, "@a.c"), lib.Catalog().Files(), faultsOf(lib))
	for _, name := range []string{"a", "b"} {
		listings, err := lib.Show(name)
		require.NoError(t, err)
		shown += fmt.Sprint(listings)
		for _, row := range listings[0].Rows {
			shown += row.Text()
		}
	}
	assert.Contains(t, shown, "␛[31m")
	assert.NotRegexp(t, "[\x1b\a\u009b]", shown)
}

func TestOnlyWhatIsNeededIsRead(t *testing.T) {
	t.Parallel()
	lib := files{"a.txt": "@b\n@c", "b.txt": "b", "c.txt": "c", "d.txt": "d"}.open(t)
	assert.Equal(t, "3", tell(lib, "d6", 3))
	require.Nil(t, lib.index)
	assert.Equal(t, "1 b", tell(lib, "@a", 1, 1))
	var read []string
	for _, f := range lib.index.files {
		if f.loaded.Load() != nil {
			read = append(read, f.name)
		}
	}
	assert.Equal(t, []string{"a", "b"}, read)
}

func TestManyMayAskAtOnce(t *testing.T) {
	t.Parallel()
	lib := files{"a.txt": "@b", "b.txt": "d4"}.open(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.Equal(t, "1 2 (d4)", tell(lib, "@a", 1, 1, 2)) })
		group.Go(func() { assert.Equal(t, []string{"a", "b"}, namesOf(lib.Catalog())) })
		group.Go(func() { assert.False(t, lib.refresh()) })
	}
	group.Wait()
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	catalog := files{"thorin.dice": "@axe = 1\n@thirst = 2", "axes.txt": "a", "coin.txt": "edge"}.open(t).Catalog()
	names := func(typed string) (names []string) {
		for _, entry := range Search(typed, catalog) {
			names = append(names, entry.Name)
		}
		return names
	}
	assert.Equal(t, []string{"axes", "thorin.axe"}, names("AX"))
	assert.Empty(t, names("5e"), "it may be the start of another word")
	assert.Contains(t, names("5e "), "dnd.attack")
	assert.Equal(t, []string{"thorin.thirst"}, names("thorin.thi"))
	assert.Equal(t, []string{"coin", "coin.coin"}, names("coi"), "the built-in one keeps its full name")
}

func TestSearchPutsEarlierCatalogsAndRollsFirst(t *testing.T) {
	t.Parallel()
	catalog := files{"zed.dice": "@zeal = 4\n@zest = d6", "zebra.txt": "a"}.open(t).Catalog()
	saved := CatalogOf([]Item{{Name: "Zebra", Notation: "5"}})
	var names []string
	for _, item := range Search("ze", saved, catalog) {
		names = append(names, item.Name)
	}
	assert.Equal(t, []string{"Zebra", "zed.zest", "zed.zeal"}, names)
}

func TestAFileOfNothingButFaultsListsOnlyTheFirst(t *testing.T) {
	t.Parallel()
	for name, content := range (files{
		"prose.dice": strings.Repeat("words\n", 1000),
		"twice.dice": strings.Repeat("@a = 1\n", 1000),
		"names.txt":  strings.Repeat("@nothing\n", 1000),
	}) {
		faults := files{name: content}.open(t).Faults()
		require.Len(t, faults, maxFaults+1, name)
		assert.Equal(t, "only its first 200 faults are listed", faults[maxFaults].Message, name)
	}
}
