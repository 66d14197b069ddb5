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
	var stored struct {
		Game
		Rows int `json:"rows"` // of every reel, as releases without heights stored it
	}
	if err := json.Unmarshal([]byte(rules), &stored); err != nil {
		return nil, err
	}
	game := stored.Game
	if stored.Rows > 0 {
		game.Heights = slices.Repeat([]slots.Heights{slots.Always(stored.Rows)}, len(game.WildReels))
	}
	if !game.hasShape() {
		return nil, errors.New("its game has no shape")
	}
	if game.FreeSpins != nil && !game.featureFits() {
		return nil, errors.New("its free spins do not fit its game")
	}
	for _, kind := range game.Kinds() {
		if ladder := game.LadderIn(kind); ladder != nil && len(ladder.Multipliers) == 0 {
			return nil, errors.New("its ladder has no rungs")
		}
	}
	return &game, nil
}

func (g *Game) hasShape() bool {
	lacksHeights := slices.ContainsFunc(g.Heights, func(heights slots.Heights) bool { return len(heights) == 0 || heights[0].Rows < 1 })
	isInLimits := slots.MinReels <= g.Reels && g.Reels <= slots.MaxReels && len(g.Symbols) <= slots.MaxSymbols
	return isInLimits && len(g.WildReels) == g.Reels && len(g.Heights) == g.Reels && !lacksHeights
}

func (g *Game) featureFits() bool {
	feature := g.FreeSpins
	isScatter := 0 <= feature.Scatter && int(feature.Scatter) < len(g.Symbols) && g.Symbols[feature.Scatter].Scatter
	needsNoSuchReel := slices.ContainsFunc(feature.NeedsReels, func(reel int) bool { return reel < 0 || reel >= g.Reels })
	return isScatter && !needsNoSuchReel && feature.Spins.Fewest() >= 0 && len(feature.WildReels) == g.Reels
}

// boardRecord is a stored grid.
type boardRecord struct {
	Grid [][]string             `json:"grid"`
	Wins map[string]slots.Coins `json:"wins,omitempty"` // by symbol
}

// spinRecord is a stored spin.
type spinRecord struct {
	boardRecord
	Cascades        []boardRecord `json:"cascades,omitempty"` // the grids after the first
	Rung            int           `json:"rung,omitempty"`     // of the first
	Stops           []int         `json:"stops"`
	Win             slots.Coins   `json:"win"`
	Awarded         int           `json:"awarded,omitempty"`
	Multiplier      int           `json:"multiplier,omitempty"`
	WildMultipliers []int         `json:"wild_multipliers,omitempty"`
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
	var words []string
	for _, board := range paid.Boards {
		for cell := range board.Grid.Cells() {
			words = append(words, paid.Rules.Symbols[board.Grid.At(cell)].Name)
		}
		for _, winner := range board.Winners() {
			words = append(words, paid.Rules.Symbols[winner.Symbol].Name)
		}
	}
	if round.FreeSpins > 0 {
		words = append(words, "free spins")
	}
	slices.Sort(words)
	return "spin\n" + paid.Rules.Name + "\n" + strings.Join(slices.Compact(words), "\n")
}

func recordOfSpin(spin slots.Spin) spinRecord {
	first := spin.First()
	record := spinRecord{
		boardRecord: recordOfBoard(first), Rung: first.Rung, Stops: spin.Stops, Win: spin.Win,
		Awarded: spin.Awarded, WildMultipliers: first.WildMultipliers,
	}
	if first.Multiplier > 1 {
		record.Multiplier = first.Multiplier
	}
	for _, board := range spin.Boards[1:] {
		record.Cascades = append(record.Cascades, recordOfBoard(board))
	}
	return record
}

func recordOfBoard(board slots.Board) boardRecord {
	record := boardRecord{Grid: board.Names(), Wins: map[string]slots.Coins{}}
	for _, score := range board.Winners() {
		record.Wins[board.Rules.Symbols[score.Symbol].Name] = score.Win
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

func (g *Game) spinOf(kind slots.Kind, record spinRecord) (spin slots.Spin, err error) {
	if record.WildMultipliers != nil && len(record.WildMultipliers) != g.Reels || record.Rung < 0 {
		return spin, errors.New("its multipliers do not fit its reels")
	}
	mode := slots.Mode{Kind: kind, Multiplier: max(record.Multiplier, 1), WildMultipliers: record.WildMultipliers, Rung: record.Rung}
	var boards []slots.Board
	for cascades, stored := range append([]boardRecord{record.boardRecord}, record.Cascades...) {
		grid, err := g.GridOf(stored.Grid)
		if err != nil {
			return spin, err
		}
		if cascades > 0 && !slices.Equal(grid.Heights(), boards[0].Grid.Heights()) {
			return spin, errors.New("its reels change height in a cascade")
		}
		board := g.ScoreAfter(cascades, mode, grid)
		if record.Wins != nil || record.Win == 0 { // or else the record does not say which symbols won
			board.Win = 0
			for i, score := range board.Scores {
				board.Scores[i].Win = stored.Wins[g.Symbols[score.Symbol].Name]
				board.Win = board.Win.Plus(board.Scores[i].Win)
			}
		}
		boards = append(boards, board)
	}
	if record.Cascades == nil {
		boards[0].Win = record.Win
	}
	boards[len(boards)-1].Awarded = record.Awarded
	spin = slots.SpinOf(boards...)
	spin.Stops = record.Stops
	return spin, nil
}
