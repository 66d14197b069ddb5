package history

import (
	"dicetui/internal/text"
)

// Effect says what the roll did to a counter or a deck, if that adds anything.
func (r *Roll) Effect() string {
	if r.Deck != nil {
		return text.Grouped(r.Deck.Left) + " left"
	}
	return r.Counter.String()
}

// AppendOutput appends the roll as a plain line: 4d6dl1+2: [1d, 4, 6, 3]+2 = 15.
func (r *Roll) AppendOutput(b []byte) []byte {
	b = append(append(b, r.Title()...), ": "...)
	return r.AppendEnding(r.Working.AppendText(b))
}

// AppendEnding appends what follows the working in the plain line.
func (r *Roll) AppendEnding(b []byte) []byte {
	if !r.Working.EndsInTotal() {
		b = text.AppendNumber(append(b, " = "...), r.Total)
	}
	if r.Verdict != "" {
		b = append(append(b, ", "...), r.Verdict...)
	}
	if r.Check != nil {
		b = append(append(b, ", "...), r.Check.String()...)
	}
	if change := r.Effect(); change != "" {
		b = append(append(b, ", "...), change...)
	}
	return b
}

// Output returns what AppendOutput appends.
func (r *Roll) Output() string { return string(r.AppendOutput(make([]byte, 0, 128))) }
