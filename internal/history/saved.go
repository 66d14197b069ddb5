package history

import (
	"context"
	"database/sql"

	"dicetui/internal/text"
)

// SavedRoll is notation under a name.
type SavedRoll struct {
	Name     string `json:"name"`
	Notation string `json:"notation"`
}

// Save stores a roll, in place of any with that name in any letter case.
func (s *Store) Save(roll SavedRoll) error {
	_, err := s.db.Exec("INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?)", text.Fold(roll.Name), roll.Name, roll.Notation)
	return plainly(err)
}

// Remove deletes the saved roll with that name, if there is one.
func (s *Store) Remove(name string) error {
	_, err := s.db.Exec("DELETE FROM saved_rolls WHERE key = ?", text.Fold(name))
	return plainly(err)
}

// SavedRolls returns every saved roll.
func (s *Store) SavedRolls() ([]SavedRoll, error) {
	scan := func(rows *sql.Rows, roll *SavedRoll) error { return rows.Scan(&roll.Name, &roll.Notation) }
	return query(context.Background(), s, scan, "SELECT name, notation FROM saved_rolls ORDER BY key")
}
