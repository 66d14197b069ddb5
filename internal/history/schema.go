package history

import (
	"database/sql"
	"errors"
	"fmt"
)

// applicationID marks an SQLite file as ours. It spells "dice".
const applicationID = 0x64696365

// migrations holds the step from each format version to the next. A step that
// has been released may never change: add one, and a fixture of its format.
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

	// No record is rewritten, so this takes as long for a million as for one.
	`ALTER TABLE entries ADD COLUMN format INTEGER NOT NULL DEFAULT 1; -- of the record
	ALTER TABLE entries ADD COLUMN dice BLOB;     -- those of brief, packed
	ALTER TABLE entries ADD COLUMN win INTEGER;   -- of a spin, in millionths of a coin
	ALTER TABLE entries ADD COLUMN faces BLOB;    -- as they were drawn, packed
	-- This replaces entries.whole, which would have to be read to reach those.
	CREATE TABLE long_records (
		entry  INTEGER PRIMARY KEY REFERENCES entries,
		record TEXT NOT NULL,
		dice   BLOB
	);
	ALTER TABLE saved_rolls ADD COLUMN parameters TEXT NOT NULL DEFAULT '';
	CREATE TABLE settings (
		name  TEXT PRIMARY KEY,
		value TEXT NOT NULL
	) WITHOUT ROWID;`,

	`ALTER TABLE entries ADD COLUMN line_key INTEGER; -- on every roll of a line
	ALTER TABLE entries ADD COLUMN replay BLOB;       -- on the first
	CREATE TABLE replaced_lines (
		replaced    INTEGER PRIMARY KEY, -- both are a line_key
		replacement INTEGER NOT NULL
	);
	ALTER TABLE saved_rolls ADD COLUMN counter INTEGER NOT NULL DEFAULT 0;`,

	`CREATE TABLE undone_lines (line_key INTEGER PRIMARY KEY);
	ALTER TABLE entries ADD COLUMN passed_over INTEGER NOT NULL DEFAULT 0; -- by both @last and reroll
	CREATE INDEX rolls_to_go_on_from ON entries (passed_over) WHERE kind = 'roll' AND passed_over = 0;
	CREATE TABLE ledger (
		number   INTEGER PRIMARY KEY,
		place    INTEGER NOT NULL,
		line_key INTEGER NOT NULL,
		record   TEXT NOT NULL
	);
	CREATE TABLE balances (
		key     TEXT PRIMARY KEY,
		opening TEXT, -- before the lines of the ledger; NULL if it is empty
		now     TEXT  -- after them, so that a roll need not read those
	) WITHOUT ROWID;
	INSERT INTO balances SELECT key, balance, balance FROM (` + format3Counters + `);
	DELETE FROM saved_rolls WHERE counter;
	ALTER TABLE saved_rolls DROP COLUMN counter;`,
}

// In format 3, a counter was a saved roll.
const format3Counters = `SELECT key, json_object('name', name, 'counter', json_object('value', json(notation))) AS balance
	FROM main.saved_rolls WHERE counter`

// asCurrentFormat holds what to put before a query, so that a file of an older
// format answers it without being migrated. The file may be read-only.
var asCurrentFormat = map[int]string{
	1: `WITH entries AS NOT MATERIALIZED (SELECT *, 1 AS format, NULL AS dice, NULL AS win, NULL AS faces,
			NULL AS line_key, NULL AS replay, 0 AS passed_over FROM main.entries),
		saved_rolls AS (SELECT *, '' AS parameters FROM main.saved_rolls),
		long_records (entry, record, dice) AS (SELECT NULL, NULL, NULL WHERE false),
		settings (name, value) AS (SELECT NULL, NULL WHERE false),` + beforeFormat3,
	2: `WITH entries AS NOT MATERIALIZED (SELECT *, NULL AS line_key, NULL AS replay, 0 AS passed_over FROM main.entries),` + beforeFormat3,
	3: `WITH entries AS NOT MATERIALIZED (SELECT *, 0 AS passed_over FROM main.entries),
		saved_rolls AS (SELECT * FROM main.saved_rolls WHERE NOT counter),
		balances AS (SELECT key, balance AS opening, balance AS now FROM (` + format3Counters + `)),` + beforeFormat4,
}

const (
	beforeFormat3 = `replaced_lines (replaced) AS (SELECT NULL WHERE false),
		balances (key, opening, now) AS (SELECT NULL, NULL, NULL WHERE false),` + beforeFormat4
	beforeFormat4 = `undone_lines (line_key) AS (SELECT NULL WHERE false),
		ledger (number, place, line_key, record) AS (SELECT NULL, NULL, NULL, NULL WHERE false) `
)

// migrate takes the steps that the file has yet to take.
func migrate(tx *sql.Tx) error {
	format, err := checkFormat(tx.QueryRow(formatQuery))
	if err != nil || format == len(migrations) {
		return err
	}
	for _, step := range migrations[format:] {
		if _, err := tx.Exec(step); err != nil {
			return err
		}
	}
	_, err = tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(migrations)))
	return err
}

const formatQuery = `SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
	FROM pragma_user_version, pragma_application_id`

// checkFormat refuses a file that is not ours to read or change.
func checkFormat(row *sql.Row) (format int, err error) {
	var application, tables int
	err = row.Scan(&format, &application, &tables)
	switch {
	case err != nil:
		return 0, err
	case format > len(migrations):
		return 0, fmt.Errorf("the file is from a newer version of dicetui (format %d; this one reads up to %d)", format, len(migrations))
	case format < 0, application != applicationID && (tables > 0 || format > 0):
		return 0, errors.New("the file is another program's database")
	}
	return format, nil
}
