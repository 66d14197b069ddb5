package library

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPlainListIsATableOfEqualRows(t *testing.T) {
	t.Parallel()
	for note, second := range map[string]string{
		"- a\n- b\n":               "b",
		"\ufeff* a\r\n* **b**\r\n": "b",
		"---\ntags:\n  - x\n---\n# Title\n\n+ a\n+ b":   "b",
		"%% to do %%\n\n5. a\n9. b\n":                   "b",
		"- a\n  - about a\n-\n- [[b]]\n":                "b",
		"- [x] a\n- [ ] b ^k3j9x2\n":                    "b",
		"1. 1-2 a\n2. b\n":                              "b",
		"- 1-2 a\n- b\n":                                "b",
		"| Level | Who |\n|-|-|\n|3|a|\n|5|b|\n^people": "5 · b",
		"- a ^204857\n- b\n":                            "b",
		"> - a\n> - b\n\n^quoted\n":                     "b",
		"Text.\n- a\n- b\n^id\n":                        "b",
		"| Who | Job |\n|-|-|\n|a|x|\n|b|y|\n^people":   "b · y",
	} {
		lib := files{"n.md": note}.open(t)
		assert.Equal(t, "2 "+second, tell(lib, "@n", 2), note)
		assert.Equal(t, "n", namesOf(lib.Catalog())[0], note)
	}
}

func TestAListThatGivesChancesHasThem(t *testing.T) {
	t.Parallel()
	lib := files{"spans.md": "- 1-3 rain\n- 4-6 fog", "shares.md": "- rain ^3\n- fog", "prices.md": "|Item|Chance|\n|-|-|\n|a|10%|\n|b|20%|\n^id"}.open(t)
	assert.Equal(t, "3 rain", tell(lib, "@spans", 3))
	assert.Equal(t, "3 rain", tell(lib, "@shares", 3))
	assert.Contains(t, tell(lib, "@prices", 1), "it has no random table")
}

func TestAListAmongOtherTextRollsByItsHeadingAndIsNotListed(t *testing.T) {
	t.Parallel()
	lib := files{"log.md": "We met:\n\n- Ana\n\n## Threads\n\n- bell\n- fen\n\n## Shop\n\n|Item|Cost|\n|-|-|\n|rope|1 gp|\n"}.open(t)
	assert.Equal(t, "2 fen", tell(lib, "@log.threads", 2))
	assert.Empty(t, namesOf(lib.Catalog()))
	assert.Contains(t, tell(lib, "@log.shop", 1), "nothing is called @log.shop")
	assert.Contains(t, tell(lib, "@log", 1), "it has no random table")
}

func TestAListChangesNoNameAndNoLink(t *testing.T) {
	t.Parallel()
	lib := files{
		"a/Town.md": "- decoy",
		"b/Town.md": "## Sky\n\n- decoy\n\n^sky\n\n" + oneRow("rain") + "## Coin\n\n- decoy\n\n## Rats\n\n- rat",
		"Coin.md":   "- decoy",
		"Cast.md":   "- Ana",
		"road.md":   "## Coin\n\n- decoy\n\n## Own\n\n- mine\n\n## Way\n\n" + oneRow("`dice: [[Town]]`, @coin, @own, `dice: [[Town#Rats]]`, [[Cast]]"),
	}.open(t)
	assert.Equal(t, "1 rain", tell(lib, "@town", 1))
	assert.Equal(t, "1 rain", tell(lib, "@town.sky", 1))
	assert.Equal(t, "0 heads", tell(lib, "@coin", 1))
	result, err := rollWith(lib, "@road", 1, 1, 1, 1, 1)
	require.NoError(t, err)
	assert.Equal(t, "rain, heads, mine, rat, Cast", result.Verdict)
	assert.Empty(t, result.FollowUp)
	assert.Empty(t, faultsOf(lib))
	assert.Subset(t, namesOf(lib.Catalog()), []string{"town", "road", "cast"})
}
