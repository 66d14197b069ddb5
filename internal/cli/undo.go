package cli

import (
	"dicetui/internal/history"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
)

type undoJSON struct {
	Undone   string               `json:"undone"`
	Changes  []string             `json:"changes,omitempty"`
	Counters []shiftJSON          `json:"counters"`
	Decks    []history.DeckChange `json:"decks,omitempty"`
}

type shiftJSON struct {
	Name string   `json:"name"`
	Was  *float64 `json:"was,omitempty"`
	Now  *float64 `json:"now,omitempty"`
}

func (b *batch) addUndone(undone *session.Undone, asJSON bool) error {
	if !asJSON {
		_, err := b.Write([]byte(diceview.Undoing(b.app.out.Theme, undone) + "\n"))
		return err
	}
	object := undoJSON{Undone: undone.Line, Changes: undone.Changes, Counters: []shiftJSON{}}
	for _, shift := range undone.Shifts {
		if shift.Deck != nil {
			object.Decks = append(object.Decks, *shift.Deck)
		} else {
			object.Counters = append(object.Counters, shiftJSON{shift.Name, shift.Was, shift.Now})
		}
	}
	return b.json.Encode(object)
}
