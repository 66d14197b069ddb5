package tables

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func assertRead(t *testing.T, want, source string) {
	t.Helper()
	assert.Equal(t, want, brief(FromSpreadsheet(source)), source)
	assert.Equal(t, want, brief(FromText(source)), source)
}

func TestWeights(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"Weight;Item\n2;a\n0;b\n2;c\n":                    "d4: 1-2 a; 3-4 c",
		"item,weight\na,2\nb,0.5\n":                       "d5: 1-4 a; 5 b",
		"Item;Weight\na;0,75\nb;0,25\n":                   "d4: 1-3 a; 4 b",
		"Loot,,\nID,Item,Weight,Notes\n1,a,9,x\n2,b,1,\n": "d10: 1-9 a · x; 10 b",
		"Item,Weight\na,3\nb,1\nTotal,4\n":                "d4: 1-3 a; 4 b",
		"Item,Chance\na,90%\nb,10%\n":                     "d100: 1-90 a; 91-100 b",
		"Chance (%),Item\n12.5,a\n87.5,b\n":               "d200: 1-25 a; 26-200 b",
		"%,Item\n90,a\n10,b\n":                            "d100: 1-90 a; 91-100 b",
		"Item,Odds\na,1/6\nb,1 in 2\nc,1/3\n":             "d6: 1 a; 2-4 b; 5-6 c",
		"Item,Probability\na,0.3333333\nb,0.6666667\n":    "d3: 1 a; 2-3 b",
		"Item,Chance\na,33%\nb,33%\nc,33%\n":              "d99: 1-33 a; 34-66 b; 67-99 c",
		"Item,Weight\na,9E-01\nb,1E-01\n":                 "d10: 1-9 a; 10 b",
		"Item,Chance\na,common\nb,rare\n":                 `refused at line 2: "common" is not a weight such as 3, 0.25 or 25%`,
		"Item,Chance\na,3\nb,1\n":                         "d4: 1-3 a; 4 b",
		"a ^3\nbee^0.5\n10 m^2\n":                         "d9: 1-6 a; 7 bee; 8-9 10 m^2",
		"Item,Weight\nrope,10 lb\nlamp,2 lb\n":            "d2: 1 rope · 10 lb; 2 lamp · 2 lb",
		"Range,Item,Weight\n1-3,a,10\n4,b,2\n":            "d4: 1-3 a · 10; 4 b · 2",

		"Item,Weight,Chance\na,9,20%\nb,1,80%\n":    "d100: 1-20 a · 9; 21-100 b · 1",
		"Item,Drop Rate\na,70%\nb,30%\n":            "d100: 1-70 a; 71-100 b",
		"70% a\nb (30%)\n":                          "d100: 1-70 a; 71-100 b",
		"10% off\n20% off\n":                        "d2: 1 10% off; 2 20% off",
		"No,Item,Cost,Weight\n1,a,5,9\n2,b,7,1\n":   "d2: 1 a · 5 · 9; 2 b · 7 · 1",
		"No,Item,Frequency\n1,a,common\n2,b,rare\n": "d2: 1 a · common; 2 b · rare",

		"No,Item,Weight\n1,a,9\n2,b,1\n":   "refused at line 1: Weight could be how likely or how heavy each is; head it Frequency, or Weight (lb)",
		"Item,Cost,Weight\na,5,9\nb,7,1\n": "refused at line 1: Weight could be how likely or how heavy each is; head it Frequency, or Weight (lb)",
		"Item,Chance\na,50%\nb,10%\n":      "refused at line 1: the chances add up to 60%; add a row for the rest, or make them 100%",
		"Item,Chance\na,0.5\nb,0.1\n":      "refused at line 1: the chances add up to 60%; add a row for the rest, or make them 100%",
		"Item,Chance\na,50%\nb,1\n":        "refused at line 1: write all the chances alike: as percentages, as fractions or as weights",
		"Item,Chance\na,1\nb,2\n":          "refused at line 1: the numbers under Chance could be weights or faces; head them Weight or Roll",
		"Item,Weight\na,2\nb,n/a\n":        `refused at line 3: "n/a" is not a weight such as 3, 0.25 or 25%`,
		"Item,Weight\na,2\nb,-1\n":         `refused at line 3: "-1" is not a weight such as 3, 0.25 or 25%`,
		"Item,Weight\na,0\nb,0\n":          "refused at line 1: every weight is 0",
		"a ^3\nb ^1.2.3\n":                 "refused at line 2: ^1.2.3 is not a weight such as ^3 or ^0.5",
	} {
		assertRead(t, want, source)
	}
}

func TestANoteHasWeightsOnlyAsChancesThatAddUp(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		pipeTable("Item|Chance", "a|90%", "b|10%"): "d100: 1-90 a; 91-100 b",
		pipeTable("%|Item", "90|a", "10|b"):        "d100: 1-90 a; 91-100 b",
		pipeTable("%|Item", "1-90|a", "91-00|b"):   "d100: 1-90 a; 91-100 b",
		pipeTable("%|Item", "50%|a", "10%|b"):      "refused at line 1: the chances add up to 60%; add a row for the rest, or make them 100%",
		pipeTable("Item|Chance", "a|50%", "b|10%"): "",
		pipeTable("Item|Weight", "a|90", "b|10"):   "",
	} {
		assert.Equal(t, want, brief(fromMarkdown(t, source)), source)
	}
}

func TestTheHeaderOfAListIsNoEntry(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"Name\nAda\nBo\n":                         "d2: 1 Ada; 2 Bo",
		"Folk of the vale\n\nName\nAda\nBo\n":     "d2: 1 Ada; 2 Bo",
		"Rumours:\n- a\n- b\n":                    "d2: 1 a; 2 b",
		"sep=,\n# Exported\nName\nAda\n":          "d1: 1 Ada",
		"# Rumours\na\nb\n":                       "d2: 1 a; 2 b",
		"Monster,Habitat\nOrc,Hills\nImp,Caves\n": "d2: 1 Orc · Hills; 2 Imp · Caves",
		"Herb,Smell\nrue,sharp\nbay,sweet\n":      "d2: 1 rue · sharp; 2 bay · sweet\nline 1: this line is taken for a header; if it is an entry, put it further down",
		"Gear,gp\nrope,5\nlamp,2\n":               "d2: 1 rope · 5; 2 lamp · 2",
		"2d2\na\nb\nc\n":                          "2d2: 2 a; 3 b; 4 c",
		"d2 Skies\na\nb\n":                        "d2: 1 a; 2 b",

		"Max\nAda\n":                  "d2: 1 Max; 2 Ada",
		"Monster\nItem\nTrap\n":       "d3: 1 Monster; 2 Item; 3 Trap",
		"1d2 rats\nfog\nrain\n":       "d3: 1 1d2 rats; 2 fog; 3 rain",
		"Die\nLive\nFlee\n":           "d3: 1 Die; 2 Live; 3 Flee",
		"Ada\nBo\n\nName\nCy\n":       "d4: 1 Ada; 2 Bo; 3 Name; 4 Cy",
		"Name\n":                      "d1: 1 Name",
		"Ada, a smith\nBo, a thief\n": "d2: 1 Ada, a smith; 2 Bo, a thief",
	} {
		assertRead(t, want, source)
	}
}

func TestRangesThatBecameDatesAreRefused(t *testing.T) {
	t.Parallel()
	for _, date := range []string{"03-Jan", "3. Mär", "Jan-03", "3 Jan", "1/3/2026", "03.01.26", "2026-01-03 00:00:00", "03-janv.", "1月3日", "46025"} {
		for _, source := range []string{"d8;N\n" + date + ";a\n4-8;b\n", "Range;N\n" + date + ";a\n" + date + ";b\n", "Title\n" + date + ";a\n4;b\n"} {
			assert.Contains(t, brief(FromSpreadsheet(source)), `refused at line 2: "`+date+`" is a date`, source)
		}
	}
	assert.Equal(t, "d2: 1 3 Jan · fair; 2 6 Apr · feast", brief(FromSpreadsheet("Date,Name\n3 Jan,fair\n6 Apr,feast\n")))
}

func TestADieThatCannotBeKnownIsRefused(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		"Roll,R\n6-,a\n7-9,b\n10+,c\n":         "refused at line 1: the rows from 6 may be for one die or several",
		"Roll,R\n3 or less,a\n4-11,b\n12+,c\n": "refused at line 1: the rows from 3 may be for one die or several",
		"d20,R\n1/3,a\n4/6,b\n7-20,c\n":        `refused at line 2: "1/3" is not a range`,
	} {
		assert.Contains(t, brief(FromSpreadsheet(source)), want, source)
	}
}

func TestAD66ThatLacksAnEndHasAGap(t *testing.T) {
	t.Parallel()
	table := FromSpreadsheet("d66,R\n12-36,a\n41-65,b\n")[0]
	assert.Equal(t, "d6*10+d6", table.Die)
	assert.True(t, table.GapBelow && table.GapAbove)
}
