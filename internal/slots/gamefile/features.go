package gamefile

import (
	"cmp"
	"maps"
	"slices"

	"dicetui/internal/slots"
	"dicetui/internal/text"
)

// freeSpinsTable is [free_spins] as it is written.
type freeSpinsTable struct {
	Scatter        string
	Spins          map[string]int64
	NeedsReels     []int `toml:"needs_reels"`
	Multiplier     union
	Retrigger      map[string]int64
	Cascades       *cascadesTable
	Reels          union
	WildMultiplier union `toml:"wild_multiplier"`
}

func (r *gameReader) readFreeSpins(table *freeSpinsTable) {
	if table == nil {
		return
	}
	r.game.FreeSpins = &slots.FreeSpins{Wilds: r.game.Wilds, Ladder: cmp.Or(r.readLadder(featureTable.key(cascadesKey), table.Cascades), r.game.Ladder)}
	r.readScatter(table)
	r.readNeededReels(table)
	r.readFreeStrips(table)
	r.readAwards(table)
	r.readFeatureMultiplier(table)
	r.readFreeWilds(table)
	r.checkRetriggers()
}

func (r *gameReader) readScatter(table *freeSpinsTable) {
	var scatters []string
	for _, symbol := range r.game.Symbols {
		if symbol.Scatter {
			scatters = append(scatters, symbol.Name)
		}
	}
	path := featureTable.key("scatter")
	name := table.Scatter
	switch {
	case name != "":
	case len(scatters) == 0:
		r.fail(path, "free spins need a scatter; add scatter = true to a symbol")
	case len(scatters) > 1:
		r.fail(path, "say whether %s starts the free spins, as in scatter = %q", text.List(scatters, "or"), scatters[0])
	default:
		name = scatters[0]
	}
	id, err := r.symbols.Find(name)
	if err != nil {
		r.fail(path, "scatter: %w", err)
	}
	if !r.game.Symbols[id].Scatter {
		r.fail(path, "%q is not a scatter; add scatter = true to that symbol", r.game.Symbols[id].Name)
	}
	r.game.FreeSpins.Scatter = id
}

func (r *gameReader) readNeededReels(table *freeSpinsTable) {
	feature := r.game.FreeSpins
	for i, reel := range table.NeedsReels {
		path := featureTable.key("needs_reels").item(i)
		if reel < 1 || reel > r.game.Reels {
			r.fail(path, "needs_reels has %d, which is not a reel from 1 to %d", reel, r.game.Reels)
		}
		if feature.Needs(reel - 1) {
			r.fail(path, "needs_reels has reel %d twice", reel)
		}
		feature.NeedsReels = append(feature.NeedsReels, reel-1)
	}
	slices.Sort(feature.NeedsReels)
}

func (r *gameReader) readFreeStrips(table *freeSpinsTable) {
	if table.Reels == nil {
		return
	}
	path := featureTable.key("reels")
	strips := r.readStrips(path, table.Reels)
	if len(strips) != r.game.Reels {
		r.fail(path, "the free spins have %d reels, and the game has %d", len(strips), r.game.Reels)
	}
	r.game.FreeStrips = strips
	r.game.FreeSpins.WildReels = r.wildReels(strips)
}

func (r *gameReader) readAwards(table *freeSpinsTable) {
	feature := r.game.FreeSpins
	feature.Spins = r.readAward("spins", table.Spins)
	if feature.Spins.Fewest() < 0 {
		r.fail(featureTable.key("spins"), "no number of scatters gives free spins; add a line such as spins = { 3 = 8 }")
	}
	feature.Retrigger = r.readAward("retrigger", table.Retrigger)
}

func (r *gameReader) checkRetriggers() {
	feature := r.game.FreeSpins
	if feature.Ladder != nil {
		r.checkCascadingRetriggers()
		return
	}
	if added := feature.Retrigger.Mean(r.game.ScatterChances(slots.Free, feature.Scatter, feature.NeedsReels)); added >= slots.EndlessAward {
		r.fail(featureTable.key("retrigger"),
			"a free spin adds %.5g spins on average, so the feature would not end; it must add fewer than 1", added)
	}
}

func (r *gameReader) readAward(name string, table map[string]int64) (awards slots.ByScatters) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		path := featureTable.key(name).key(key)
		scatters := r.numberOfScatters(name, key)
		if table[key] < 0 || table[key] > slots.MaxFreeSpins {
			r.fail(path, "%s has %d for %d, and an award is 0 to %s",
				name, table[key], scatters, text.Count(slots.MaxFreeSpins, "spin"))
		}
		awards = withEntry(awards, scatters, int(table[key]))
	}
	return awards
}

func (r *gameReader) numberOfScatters(name, key string) int {
	cells := r.game.MostCells()
	scatters, isValid := numberedKey(key, cells)
	if !isValid {
		r.fail(featureTable.key(name).key(key), "%s has %q, which is not a number of scatters from 1 to %d", name, key, cells)
	}
	return scatters
}

func (r *gameReader) readFeatureMultiplier(table *freeSpinsTable) {
	feature := r.game.FreeSpins
	path := featureTable.key("multiplier")
	switch value := table.Multiplier.(type) {
	case nil:
	case []union:
		r.fail(path, "the feature's multiplier is one number, or a table such as { 3 = 2, 4 = 3 }; only a wild's can be a list")
	case map[string]union:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			scatters := r.numberOfScatters("multiplier", key)
			feature.Multipliers = withEntry(feature.Multipliers, scatters, r.readMultiplier(path.key(key), value[key]))
		}
	default:
		feature.Multipliers = slices.Repeat([]int{r.readMultiplier(path, value)}, len(feature.Spins))
	}
}

func (r *gameReader) readFreeWilds(table *freeSpinsTable) {
	if table.WildMultiplier == nil {
		return
	}
	path := featureTable.key("wild_multiplier")
	if _, exists := r.game.Wild(); !exists {
		r.fail(path, "wild_multiplier needs a wild; add wild = true to a symbol")
	}
	r.game.FreeSpins.WildMultipliers = r.readWildMultipliers(path, table.WildMultiplier)
}

// readWildMultipliers reads a table by reel, or one entry for every reel.
func (r *gameReader) readWildMultipliers(path keyPath, value union) [][]int {
	table, isTable := value.(map[string]union)
	if !isTable {
		return slices.Repeat([][]int{r.readChoices(path, value)}, r.game.Reels)
	}
	byReel := slices.Repeat([][]int{{1}}, r.game.Reels)
	for _, key := range slices.Sorted(maps.Keys(table)) {
		reel, isValid := numberedKey(key, r.game.Reels)
		if !isValid {
			r.fail(path.key(key), "the wild has a multiplier for %q, which is not a reel from 1 to %d", key, r.game.Reels)
		}
		byReel[reel-1] = r.readChoices(path.key(key), table[key])
	}
	return byReel
}

// readChoices reads a list of multipliers, or just one.
func (r *gameReader) readChoices(path keyPath, value union) (choices []int) {
	list, isList := value.([]union)
	if !isList {
		list = []union{value}
	}
	if len(list) == 0 || len(list) > slots.MaxChoices {
		r.fail(path, "a list has 1 to %d multipliers, not %d", slots.MaxChoices, len(list))
	}
	for i, item := range list {
		choices = append(choices, r.readMultiplier(path.item(i), item))
	}
	return choices
}

func (r *gameReader) readMultiplier(path keyPath, value union) int {
	return r.readWhole(path, value, "a multiplier", 1, slots.MaxMultiplier)
}
