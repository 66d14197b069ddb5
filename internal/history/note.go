package history

import "encoding/json"

type noteRecord struct {
	Text string `json:"text"`
}

// DraftNote returns a note ready to store.
func DraftNote(note string) Draft {
	record := Record{JSON: encodeJSON(&noteRecord{note})}
	return Draft{Row: Row{Kind: KindNote, Format: recordFormat, Record: record}, Search: note}
}

// decodeNote reads the record of a note.
func decodeNote(entry *Row) (string, error) {
	var record noteRecord
	err := json.Unmarshal([]byte(entry.Record.JSON), &record)
	return record.Text, err
}
