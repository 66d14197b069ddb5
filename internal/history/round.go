package history

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"dicetui/internal/ledger"
	"dicetui/internal/slots"
	"dicetui/internal/slots/analysis"
)

// Game is what is stored of a game, once for all of its rounds.
type Game struct {
	slots.Rules
	Return *analysis.Return `json:"return,omitempty"` // nil if it is not known
}

// Encode returns the game as Entry.Rules holds it.
func (g *Game) Encode() string { return encodeJSON(g) }

// decodeGame reads Entry.Rules.
func decodeGame(rules string) (*Game, error) {
	var game Game
	if err := json.Unmarshal([]byte(rules), &game); err != nil {
		return nil, err
	}
	if game.Reels < slots.MinReels || game.Rows < 1 || len(game.WildReels) != game.Reels {
		return nil, errors.New("its game has no shape")
	}
	if game.FreeSpins != nil && !game.featureFits() {
		return nil, errors.New("its free spins do not fit its game")
	}
	return &game, nil
}

func (g *Game) featureFits() bool {
	feature := g.FreeSpins
	isScatter := 0 <= feature.Scatter && int(feature.Scatter) < len(g.Symbols) && g.Symbols[feature.Scatter].Scatter
	needsNoSuchReel := slices.ContainsFunc(feature.NeedsReels, func(reel int) bool { return reel < 0 || reel >= g.Reels })
	return isScatter && !needsNoSuchReel && feature.Spins.Fewest() >= 0 && len(feature.WildReels) == g.Reels
}

// spinRecord is a stored spin.
type spinRecord struct {
	Grid            [][]string             `json:"grid"`
	Stops           []int                  `json:"stops"`
	Win             slots.Coins            `json:"win"`
	Wins            map[string]slots.Coins `json:"wins,omitempty"` // by symbol
	Awarded         int                    `json:"awarded,omitempty"`
	Multiplier      int                    `json:"multiplier,omitempty"`
	WildMultipliers []int                  `json:"wild_multipliers,omitempty"`
}

// roundRecord is a stored paid spin, and what followed from it.
type roundRecord struct {
	spinRecord
	FreeSpins int          `json:"free_spins,omitempty"`
	FreeWin   slots.Coins  `json:"free_win,omitempty"`
	Free      []spinRecord `json:"free,omitempty"` // fewer than FreeSpins in a short form
}

// DraftRound returns a round ready to store, with its game's rules as Encode gives
// them. A long one is stored twice: cut short for lists, and whole.
func DraftRound(round slots.Round, rules string) Draft {
	const mostListed = 30
	draft := Draft{Row: Row{Kind: KindSpin, Format: recordFormat, Rules: rules}, Search: searchText(round), Win: round.Win}
	record := roundRecord{spinRecord: recordOfSpin(round.Paid), FreeSpins: round.FreeSpins, FreeWin: round.FreeWin()}
	for _, spin := range round.Free {
		record.Free = append(record.Free, recordOfSpin(spin))
	}
	if len(record.Free) > mostListed {
		draft.Whole.JSON = encodeJSON(&record)
		record.Free = record.Free[:mostListed]
	}
	draft.Record.JSON = encodeJSON(&record)
	return draft
}

// searchText lets a round be found by its game, and by the symbols that showed
// in its paid spin or won there.
func searchText(round slots.Round) string {
	paid := round.Paid
	words := slices.Concat(paid.Names()...)
	for _, winner := range paid.Winners() {
		words = append(words, paid.Rules.Symbols[winner.Symbol].Name)
	}
	if round.FreeSpins > 0 {
		words = append(words, "free spins")
	}
	slices.Sort(words)
	return "spin\n" + paid.Rules.Name + "\n" + strings.Join(slices.Compact(words), "\n")
}

func recordOfSpin(spin slots.Spin) spinRecord {
	record := spinRecord{
		Grid: spin.Names(), Stops: spin.Stops, Win: spin.Win, Wins: map[string]slots.Coins{},
		Awarded: spin.Awarded, WildMultipliers: spin.WildMultipliers,
	}
	if spin.Multiplier > 1 {
		record.Multiplier = spin.Multiplier
	}
	for _, score := range spin.Winners() {
		record.Wins[spin.Rules.Symbols[score.Symbol].Name] = score.Win
	}
	return record
}

func encodeJSON[Record Game | roundRecord | noteRecord | ledger.Line | ledger.Balance | []string](record *Record) string {
	data, err := json.Marshal(record)
	if err != nil {
		panic(err) // none has a number that JSON lacks
	}
	return string(data)
}

// DecodeRound reads the JSON of a record. Counts and ways come from the
// grids, but every win and award is the one that was stored.
func (g *Game) DecodeRound(stored string) (round slots.Round, err error) {
	var record roundRecord
	if err := json.Unmarshal([]byte(stored), &record); err != nil {
		return round, err
	}
	if g.FreeSpins == nil && (record.Awarded > 0 || len(record.Free) > 0) {
		return round, errors.New("its game has no free spins")
	}
	round = slots.Round{FreeSpins: record.FreeSpins, Win: min(record.Win.Plus(record.FreeWin), g.MostWin())}
	round.Paid, err = g.spinOf(slots.Paid, record.spinRecord)
	if err != nil {
		return round, err
	}
	for _, free := range record.Free {
		spin, err := g.spinOf(slots.Free, free)
		if err != nil {
			return round, err
		}
		round.Free = append(round.Free, spin)
	}
	return round, nil
}

func (g *Game) spinOf(kind slots.Kind, record spinRecord) (slots.Spin, error) {
	grid, err := g.GridOf(record.Grid)
	if err != nil {
		return slots.Spin{}, err
	}
	if record.WildMultipliers != nil && len(record.WildMultipliers) != g.Reels {
		return slots.Spin{}, errors.New("its multipliers do not fit its reels")
	}
	spin := g.ScoreIn(slots.Mode{Kind: kind, Multiplier: max(record.Multiplier, 1), WildMultipliers: record.WildMultipliers}, grid)
	spin.Stops = record.Stops
	spin.Win = record.Win
	spin.Awarded = record.Awarded
	if record.Wins == nil && record.Win > 0 {
		return spin, nil // the record does not say which symbols won
	}
	for i, score := range spin.Scores {
		spin.Scores[i].Win = record.Wins[g.Symbols[score.Symbol].Name]
	}
	return spin, nil
}
