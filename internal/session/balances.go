package session

import (
	"maps"

	"dicetui/internal/history"
	"dicetui/internal/ledger"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// storedBalances is the counters and decks of a history, which it reads one at a time. A
// file that cannot be read has none.
type storedBalances struct {
	history *history.History
	known   ledger.Balances // if not nil, it remembers each answer, for one goroutine
}

// StoredBalances returns the counters and decks of a history as they are at each moment.
func StoredBalances(h *history.History) resolve.Balances { return storedBalances{history: h} }

func (b storedBalances) Of(name string) ledger.Balance {
	balance, isKnown := b.known[text.Fold(name)]
	if !isKnown {
		balance = b.history.Balance(name)
	}
	if b.known != nil {
		b.known[text.Fold(name)] = balance
	}
	return balance
}

func (b storedBalances) All() []ledger.Balance { return b.history.Balances().All() }

// ToDealFrom returns balances with each deck as a deal would find it: full if its faces or rows
// have changed, and gone if it is no longer a deck. It may read files of the library.
func ToDealFrom(balances ledger.Balances, definitions resolve.Lookup) ledger.Balances {
	found, world := maps.Clone(balances), withoutSuggestions(resolve.World{Definitions: definitions, Balances: balances})
	for key, balance := range balances {
		if balance.Deck == nil {
			continue
		}
		if full := resolve.DeckOf(balance.Name, world); full == nil || full.Edition != balance.Deck.Edition {
			found[key] = ledger.Balance{Name: balance.Name, Deck: full}
		}
	}
	return found
}
