package history

import (
	"context"
	"database/sql"

	"dicetui/internal/text"
)

// SavedRoll is notation under a name.
type SavedRoll struct {
	Name       string
	Parameters string // as typed, with their parentheses; empty if it has none
	Notation   string
}

// Line returns the line that saves the roll.
func (r SavedRoll) Line() string { return "@" + r.Name + r.Parameters + " = " + r.Notation }

// save gives a name a meaning, in place of any that it has and of its counter.
func (t *Tx) save(roll SavedRoll) {
	t.exec("INSERT OR REPLACE INTO saved_rolls (key, name, parameters, notation) VALUES (?, ?, ?, ?)",
		text.Fold(roll.Name), roll.Name, roll.Parameters, roll.Notation)
	t.forget(roll.Name, false)
}

// Remove deletes the saved roll with a name, and its counter or deck.
func (s *Store) Remove(name string) error {
	return s.write(func(tx *Tx) {
		tx.exec("DELETE FROM saved_rolls WHERE key = ?", text.Fold(name))
		tx.forget(name, true)
	})
}

// FindSaved returns the saved roll with a name, in any letter case, or else a roll
// with no name.
func (s *Store) FindSaved(name string) (SavedRoll, error) {
	rolls, err := s.savedRolls("WHERE key = ?", text.Fold(name))
	if len(rolls) == 0 {
		return SavedRoll{}, err
	}
	return rolls[0], err
}

// SavedRolls returns every saved roll, in order of name.
func (s *Store) SavedRolls() ([]SavedRoll, error) { return s.savedRolls("ORDER BY key") }

func (s *Store) savedRolls(clause string, arguments ...any) ([]SavedRoll, error) {
	scan := func(rows *sql.Rows, roll *SavedRoll) error {
		return rows.Scan(&roll.Name, &roll.Parameters, &roll.Notation)
	}
	return allRows(context.Background(), s, scan, "SELECT name, parameters, notation FROM saved_rolls "+clause, arguments...)
}
