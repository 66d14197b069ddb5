package history

import (
	"context"
	"database/sql"

	"dicetui/internal/slots"
)

// Luck is what chance gave one entry: all that statistics need of it.
type Luck struct {
	Dice []Drawn     // of a roll
	Game *Game       // of a spin, and nil for a roll
	Win  slots.Coins // of a spin

	// A roll that was replaced still counts its dice, since its replacement has only
	// those that are new.
	Replaced bool
}

// EachLuck visits the entries that a filter selects and that are not undone, in little memory however
// many there are, and counts those that cannot be read. Each is good only
// during its visit.
func (s *Store) EachLuck(ctx context.Context, filter Filter, visit func(Luck)) (damaged int64, err error) {
	games := map[int64]*Game{}
	reader := NewFaceReader()
	old := format1Reader{shapes: reader.shapes, builtIns: map[*Game]*builtInGame{}}
	var game, win sql.NullInt64
	var replaced bool
	var faces sql.RawBytes
	var oldRecord sql.NullString
	read := func() (luck Luck, err error) {
		if game.Valid && games[game.Int64] == nil {
			if games[game.Int64], err = s.game(game.Int64); err != nil {
				return luck, err
			}
		}
		luck = Luck{Game: games[game.Int64], Win: slots.Coins(win.Int64), Replaced: replaced}
		switch {
		case oldRecord.Valid:
			return old.luck(oldRecord.String, luck.Game)
		case !game.Valid:
			luck.Dice, err = reader.Read(faces)
		}
		return luck, err
	}
	filter.SkipsUndone = true
	condition, arguments := filter.condition()
	err = s.eachRow(ctx, func(rows *sql.Rows) error {
		if err := rows.Scan(&game, &win, &faces, &replaced, &oldRecord); err != nil {
			return err
		}
		if luck, err := read(); err != nil {
			damaged++
		} else {
			visit(luck)
		}
		return nil
	}, "SELECT game, win, faces, "+isReplaced+", "+format1Record+" FROM entries WHERE kind != 'note' AND "+condition, arguments...)
	return damaged, err
}

func (s *Store) game(id int64) (*Game, error) {
	rules, err := oneValue[string](s, "SELECT rules FROM games WHERE id = ?", id)
	if err != nil {
		return nil, err
	}
	return decodeGame(rules)
}
