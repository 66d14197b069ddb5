package history

// Setting is a choice that outlives the run.
type Setting struct{ Name, Value string }

// Setting returns what was last chosen for a name, or else "".
func (s *Store) Setting(name string) (string, error) {
	return oneValue[string](s, "SELECT value FROM settings WHERE name = ?", name)
}
