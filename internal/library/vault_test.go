package library

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"dicetui/internal/engine"
)

const twoColumns = "|d2|Colour|Beast|\n|-|-|-|\n|1|Red|1d4 goats|\n|2||Eel|\n\n"

func TestTablesAreNamedByTheirHeadings(t *testing.T) {
	t.Parallel()
	lib := files{
		"kit.md":   "# Armor (d1)\n" + oneRow("mail") + "# Who took you in? Roll 1d1:\n" + oneRow("a witch"),
		"land.md":  "# Moor\n## Peril\n|Day|Night|Result|\n|-|-|-|\n|1-2|1-3|owl|\n|3|4|bat|\n\n# Fen\n## Peril\n" + oneRow("bog") + "# Coast\n## Peril\n" + oneRow("tide"),
		"draft.md": "%%\n# Loot\n" + oneRow("old") + "%%\n# Loot\n" + oneRow("ruby") + oneRow("opal"),
		"town.md":  "# Sign\n" + twoColumns + "# Smell\n" + oneRow("tar"),
	}.open(t)
	assert.Equal(t, []string{
		"draft.loot", "draft.loot_2", "kit.armor", "kit.who_took_you_in", "land.day", "land.night", "land.fen_peril", "land.coast_peril",
		"town.sign", "town.sign.colour", "town.sign.beast", "town.smell",
	}, namesOf(lib.Catalog()))
	for name, want := range map[string]string{
		"kit.armor": "mail", "land.peril": "bog", "land.coast_peril": "tide",
		"draft.loot": "ruby", "draft.loot_2": "opal", "town.sign.colour": "Red",
	} {
		assert.Equal(t, "1 "+want, tell(lib, "@"+name, 1))
		_, isKnown := lib.Catalog().Item(name)
		assert.True(t, isKnown, name)
	}
}

func TestColumns(t *testing.T) {
	t.Parallel()
	lib := files{"one.md": twoColumns, "each.md": "Roll for each column.\n\n" + twoColumns, "pick.md": oneRow("`dice: [[One]]|Beast`")}.open(t)
	result, err := rollWith(lib, "@one", 1, 3)
	require.NoError(t, err)
	assert.Equal(t, []engine.Column{{Header: "Colour", Text: "Red"}, {Header: "Beast", Text: "3 (1d4) goats"}}, result.Columns)
	result, err = rollWith(lib, "@each", 2, 2)
	require.NoError(t, err)
	assert.Equal(t, "Beast: Eel", result.Headed(", "))
	assert.Equal(t, "1 Red · Eel", tell(lib, "@each(d6-2)", 3, 4))
	assert.Equal(t, "2 Eel", tell(lib, "@each(bonus: 1)", 1, 1))
	assert.Equal(t, "1 Red · 4 (1d4) goats", tell(lib, "let @r = d2 in @each(@r)", 1, 4))
	assert.Equal(t, "1 Eel", tell(lib, "@pick", 1, 2))
}

func TestFollowUps(t *testing.T) {
	t.Parallel()
	for row, want := range map[string]string{
		"[[Verb]] and [a noun](deep/Noun%20List.md)":    "@verb; @noun_list",
		"[[Inn#Guests (d1)]], [here](#own)":             "@inn.guests; @note.own",
		"[[Inn#Cellar]]":                                "@inn.ale",
		"[guests](Notes/Inn/Guests)":                    "@inn.guests",
		"[[Inn]], [[Gone]], [web](https://a.test/Verb)": "",
		"Roll twice on [[Verb]]":                        "2x @verb",
		"Roll again, and [[Verb]]":                      "@note.row; @verb",
		"Roll twice on the loot table":                  "",
		"[[Taken]]":                                     "@taken.result",
		"@again and @again":                             "2x @again; 2x @again",
	} {
		folder := files{
			"verb.md": oneRow("a"), "deep/Noun List.md": oneRow("a"), "taken.md": oneRow("a"), "again.txt": "Roll twice",
			"inn.md":  "# Rooms\n" + oneRow("a") + "# Guests (d1)\n" + oneRow("a") + "# Cellar\n|d1|Ale|\n|-|-|\n|1|a|\n\n|d1|Wine|\n|-|-|\n|1|b|\n",
			"note.md": "# Row\n" + oneRow(row) + "# Own\n" + oneRow("a"),
		}.writeTo(t, t.TempDir())
		result, err := rollWith(open(t, Options{Folder: folder, Saved: saved(t, "@taken = 1")}), "@note.row", 1, 1, 1)
		require.NoError(t, err)
		assert.Equal(t, want, result.FollowUp, row)
	}
}

func TestAReadmeIsNotListedAndAnEmptyPathSaysSo(t *testing.T) {
	t.Parallel()
	folder := files{"README.txt": "@nothing", "LICENSE.txt": "a", "requirements.txt": "a", "diary.md": "Prose."}.writeTo(t, t.TempDir())
	lib := open(t, Options{Paths: []string{folder}})
	assert.Empty(t, namesOf(lib.Catalog()))
	assert.Equal(t, []Fault{{Path: folder, Message: "no roll or random table was found in it", Warning: true}}, lib.Faults())
	assert.Equal(t, "1 a", tell(lib, "@requirements", 1))
	assert.Equal(t, []string{"license"}, namesOf(open(t, Options{Paths: []string{filepath.Join(folder, "LICENSE.txt")}}).Catalog()))
}

func TestSearch(t *testing.T) {
	t.Parallel()
	lib := files{
		"Perilous Roads.md":         oneRow("a"),
		"Planets/Desert_Peril.md":   "# Dangers of the sand\n### Category: Planets\n" + oneRow("a"),
		"Planets/Ice/Deep_Peril.md": oneRow("a"),
		"Wild Magic.md":             oneRow("a"),
	}.open(t)
	for typed, want := range map[string][]string{
		"peril":        {"desert_peril", "deep_peril", "perilous_roads"},
		"peri":         {"perilous_roads", "desert_peril", "deep_peril"},
		"peril_des":    {"desert_peril"},
		"ICE peril":    {"deep_peril"},
		"sand.planets": {"desert_peril"},
		"dsrt peril":   {"desert_peril"},
		"peirl_deep":   {"deep_peril"},
		"wildmagic":    {"wild_magic"},
		"vild_magic":   {"wild_magic"},
		"peril_moon":   nil,
	} {
		assert.Equal(t, want, lib.Names(typed), typed)
	}
	assert.Contains(t, tell(lib, "@peril"), "did you mean @desert_peril? Or @deep_peril or @perilous_roads?")
	desert, _ := lib.Catalog().Item("desert_peril")
	assert.Equal(t, "Dangers of the sand: d1, 1 row", desert.Help)
}
