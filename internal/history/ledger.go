package history

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"dicetui/internal/ledger"
	"dicetui/internal/text"
)

// Balance returns where a name stands, in any letter case.
func (s *Store) Balance(name string) (ledger.Balance, error) {
	balances, err := s.balances("now", "AND key = ?", text.Fold(name))
	return balances.Of(name), err
}

// Balances returns every counter and deck.
func (s *Store) Balances() (ledger.Balances, error) { return s.balances("now", "") }

func (s *Store) balances(column, condition string, arguments ...any) (ledger.Balances, error) {
	balances := ledger.Balances{}
	err := s.eachRow(context.Background(), func(rows *sql.Rows) error {
		var key, record string
		var balance ledger.Balance
		if err := rows.Scan(&key, &record); err != nil {
			return err
		}
		err := json.Unmarshal([]byte(record), &balance)
		balances[key] = balance
		return err
	}, "SELECT key, "+column+" FROM balances WHERE "+column+" IS NOT NULL "+condition, arguments...)
	return balances, err
}

const isAmongKeys = "key IN (SELECT value FROM json_each(?))"

// Ledger returns the lines that can still be taken back.
func (s *Store) Ledger() (ledger.Ledger, error) { return s.ledger("true") }

// ledger returns some lines, with the opening balances of their names and of any others.
func (s *Store) ledger(condition string, others ...string) (found ledger.Ledger, err error) {
	found.Lines, err = allRows(context.Background(), s, func(rows *sql.Rows, line *ledger.Line) error {
		var record []byte
		if err := rows.Scan(&line.Number, &line.Place, &line.Key, &record); err != nil {
			return err
		}
		return json.Unmarshal(record, line)
	}, "SELECT number, place, line_key, record FROM ledger WHERE "+condition+" ORDER BY number")
	if err != nil || len(found.Lines)+len(others) == 0 {
		return found, err
	}
	keys := append(ledger.Keys(found.Lines...), others...)
	found.Opening, err = s.balances("opening", "AND "+isAmongKeys, encodeJSON(&keys))
	for _, key := range keys {
		found.Opening[key] = found.Opening.Of(key) // so that one which ends up empty is written so
	}
	return found, err
}

// Post puts a new line in the ledger, or a new version of one if it has a place.
func (t *Tx) Post(line ledger.Line) error {
	latest, err := oneValue[int64](t.Store, "SELECT coalesce(max(number), 0) FROM ledger")
	t.check(err)
	if line.Number = latest + 1; line.Place == 0 {
		line.Place = line.Number
		t.append(line)
	} else {
		t.revise(func(l *ledger.Ledger) { l.Lines = append(l.Lines, line) })
	}
	t.foldOldLines()
	return t.err
}

// append takes the same time however long the ledger is.
func (t *Tx) append(line ledger.Line) {
	now, err := t.balances("now", "AND "+isAmongKeys, encodeJSON(new(ledger.Keys(line))))
	t.check(err)
	now.Post(line.Postings...)
	t.addLine(line)
	t.setBalances("now", now)
}

// foldOldLines leaves the ledger the places of its latest lines, and all after those.
func (t *Tx) foldOldLines() {
	isOld := fmt.Sprintf("place < (SELECT min(place) FROM (SELECT place FROM ledger WHERE line_key != 0 ORDER BY number DESC LIMIT %d))", ledger.Reach)
	if old, err := t.ledger(isOld); t.check(err) && len(old.Lines) > 0 {
		t.setBalances("opening", old.Balances())
		t.exec("DELETE FROM ledger WHERE " + isOld)
	}
}

// revise changes the ledger, and the balances with it.
func (t *Tx) revise(change func(*ledger.Ledger), keys ...string) {
	l, err := t.ledger("true", keys...)
	if !t.check(err) {
		return
	}
	change(&l)
	t.exec("DELETE FROM ledger")
	for _, line := range l.Lines {
		t.addLine(line)
	}
	t.setBalances("opening", l.Opening)
	t.setBalances("now", l.Balances())
	t.exec("DELETE FROM balances WHERE coalesce(opening, now) IS NULL AND NOT "+isAmongKeys, encodeJSON(new(ledger.Keys(l.Lines...))))
}

// forget is Ledger.Forget. Any name that the ledger has, has a row among the balances.
func (t *Tx) forget(name string, decksToo bool) {
	key := text.Fold(name)
	if isKnown, err := oneValue[bool](t.Store, "SELECT count(*) FROM balances WHERE key = ?", key); t.check(err) && isKnown {
		t.revise(func(l *ledger.Ledger) { l.Forget(name, decksToo) }, key)
	}
}

func (t *Tx) addLine(line ledger.Line) {
	t.exec("INSERT INTO ledger VALUES (?, ?, ?, ?)", line.Number, line.Place, int64(line.Key), encodeJSON(&line))
}

func (t *Tx) setBalances(column string, balances ledger.Balances) {
	for key, balance := range balances {
		record := sql.NullString{String: encodeJSON(&balance), Valid: !balance.IsEmpty()}
		t.exec("INSERT INTO balances (key, "+column+") VALUES (?1, ?2) ON CONFLICT DO UPDATE SET "+column+" = ?2", key, record)
	}
}
