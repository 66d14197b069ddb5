package session

import (
	"dicetui/internal/ledger"
	"dicetui/internal/resolve"
	"dicetui/internal/text"
)

// Balances returns the counters and decks as they are now.
func (h *History) Balances() ledger.Balances {
	balances, _ := h.store.Balances() // Check reports a file that cannot be read
	for key, balance := range balances {
		balances[key] = h.unlessDefined(balance)
	}
	return balances
}

// unlessDefined takes away a counter that a definition will, once that is stored.
func (h *History) unlessDefined(balance ledger.Balance) ledger.Balance {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if _, isDefined := h.named[text.Fold(balance.Name)]; isDefined {
		balance.Counter = nil
	}
	return balance
}

// storedBalances is the counters and decks of a history, which it reads one at a time. A
// file that cannot be read has none.
type storedBalances struct {
	history *History
	known   ledger.Balances // if not nil, it remembers each answer, for one goroutine
}

// StoredBalances returns the counters and decks of a history as they are at each moment.
func StoredBalances(h *History) resolve.Balances { return storedBalances{history: h} }

func (b storedBalances) Of(name string) ledger.Balance {
	balance, isKnown := b.known[text.Fold(name)]
	if !isKnown {
		balance, _ = b.history.store.Balance(name)
	}
	if b.known != nil {
		b.known[text.Fold(name)] = balance
	}
	return b.history.unlessDefined(balance)
}

func (b storedBalances) All() []ledger.Balance { return b.history.Balances().All() }
