package dicepane

import (
	"context"
	"reflect"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"dicetui/internal/ledger"
	"dicetui/internal/render"
	"dicetui/internal/render/diceview"
	"dicetui/internal/session"
	"dicetui/internal/ui/pane"
)

// strip is what stays over the prompt from one roll to the next: a pinned result, and
// the counters and decks.
type strip struct {
	pin      pin
	order    []diceview.NamedRoll // of the pin
	balances []ledger.Balance     // the last to change comes first, where it is never left out

	request pane.Request
	latest  ledger.Balances // which waits for the dice to land, as the pin does
}

// counted is the counters and decks, ready to show.
type counted ledger.Balances

func (d *Model) recount() tea.Cmd {
	balances, definitions := d.names.Balances, d.names.World().Definitions
	return d.strip.request.Ask(d.Context, func(context.Context) tea.Msg { return counted(session.ToDealFrom(balances, definitions)) })
}

func (s *strip) catchUp() {
	places := map[string]int{}
	for i, shown := range s.balances {
		if reflect.DeepEqual(shown, s.latest.Of(shown.Name)) {
			places[shown.Name] = i + 1
		}
	}
	s.balances, s.order = s.latest.All(), s.pin.order
	slices.SortStableFunc(s.balances, func(a, b ledger.Balance) int { return places[a.Name] - places[b.Name] })
}

// view takes at most a third of the room, or half if a pinned order needs it, with a rule
// under it if there is more.
func (s *strip) view(t *render.Theme, room pane.Size) []string {
	most, forSheet := room.Height/3, min(len(s.balances), 1)
	pinned := diceview.Order(t, s.order, room.Width, true)
	if len(pinned)+forSheet > most {
		most = room.Height / 2
	}
	if len(pinned)+forSheet > most {
		pinned = diceview.Order(t, s.order, room.Width, false)
	}
	below := diceview.Sheet(t, s.balances, room.Width, min(most, max(most-len(pinned), 1)))
	lines := slices.Concat(render.Clip(pinned, room.Width, most-len(below)), below)
	if len(lines) > 0 && room.Height >= roomyHeight {
		lines = append(lines, t.Ghost.Draw(strings.Repeat("─", room.Width)))
	}
	return lines
}
