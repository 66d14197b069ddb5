package history

import (
	"database/sql"
	"errors"
	"fmt"
)

// applicationID marks an SQLite file as ours. It spells "dice".
const applicationID = 0x64696365

// migrations holds the step from each format version to the next. A step that
// has been released may never change: add one, and a fixture for play.
var migrations = []string{
	`CREATE TABLE games (
		id    INTEGER PRIMARY KEY,
		rules TEXT NOT NULL UNIQUE
	);
	CREATE TABLE entries (
		id     INTEGER PRIMARY KEY AUTOINCREMENT,
		time   INTEGER NOT NULL, -- Unix milliseconds
		kind   TEXT NOT NULL,
		search TEXT NOT NULL,
		line   TEXT,
		game   INTEGER REFERENCES games,
		brief  TEXT NOT NULL,
		whole  TEXT              -- last, so that listing never reads it
	);
	CREATE INDEX typed_lines ON entries (id) WHERE line IS NOT NULL;
	CREATE TABLE saved_rolls (
		key      TEXT PRIMARY KEY,
		name     TEXT NOT NULL,
		notation TEXT NOT NULL
	) WITHOUT ROWID;`,
}

// upgrade brings the file to the current format. It writes nothing to a file
// that is not ours to change.
func (s *Store) upgrade() error {
	if version, err := checkVersion(s.db.QueryRow(versionQuery)); err != nil || version == len(migrations) {
		return err
	}
	if _, err := s.db.Exec("PRAGMA journal_mode = wal"); err != nil {
		return err
	}
	return s.write(func(tx *sql.Tx) error {
		// Another process may have got here first.
		version, err := checkVersion(tx.QueryRow(versionQuery))
		if err != nil {
			return err
		}
		for _, step := range migrations[version:] {
			if _, err := tx.Exec(step); err != nil {
				return err
			}
		}
		_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
		return err
	})
}

const versionQuery = `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
	FROM pragma_user_version, pragma_application_id`

func checkVersion(row *sql.Row) (version int, err error) {
	var application, tables int
	switch err := row.Scan(&version, &application, &tables); {
	case err != nil:
		return 0, err
	case version > len(migrations):
		return 0, fmt.Errorf("the file is from a newer version of dicetui (format %d; this one reads up to %d)", version, len(migrations))
	case version < 0, application != applicationID && (tables > 0 || version > 0):
		return 0, errors.New("the file is another program's database")
	}
	return version, nil
}
