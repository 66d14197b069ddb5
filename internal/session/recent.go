package session

import (
	"slices"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
)

// recent is this run's latest lines, which @last and reroll prefer to those of other programs.
type recent struct {
	totals  trail[float64]
	replays trail[replay]
}

func (r recent) clone() recent { return recent{slices.Clone(r.totals), slices.Clone(r.replays)} }

// trail is something of the latest line. It also has those before, as far as undo could lead
// back to them and the history would not have them.
type trail[Item any] []keyed[Item]

type keyed[Item any] struct {
	key  history.LineKey // 0 if it is neither in the history nor in the ledger
	item Item
}

func (t *trail[Item]) add(key history.LineKey, item Item, isUnlisted bool) {
	if key == 0 || !isUnlisted {
		*t = (*t)[:0]
	} else if len(*t) > ledger.Reach {
		*t = slices.Delete(*t, 0, 1)
	}
	*t = append(*t, keyed[Item]{key, item})
}

// latest passes over the lines that have been undone.
func (t trail[Item]) latest(past *history.History) (item Item, standing history.Standing, found bool) {
	for _, line := range slices.Backward(t) {
		if standing := past.StandingOf(line.key); standing != history.Undone {
			return line.item, standing, true
		}
	}
	return item, standing, false
}

// LastTotal returns the total of the latest standing roll, from this run or else from the history.
func (s *Session) LastTotal() (total float64, found bool) {
	if totals, pending := s.recent.totals, s.pending.Entries; len(totals) > 0 && len(pending) > 0 && totals[len(totals)-1].key == pending[len(pending)-1].Key {
		return totals[len(totals)-1].item, true // nothing can have undone it, which spares a stream the file
	}
	if total, standing, found := s.recent.totals.latest(s.past()); found && standing == history.Stands {
		return total, true
	}
	total, found, _ = s.past().Store().LastTotal() // a file that cannot be read has none
	return total, found
}
