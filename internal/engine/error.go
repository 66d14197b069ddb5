package engine

import (
	"errors"

	"dicetui/internal/syntax"
)

// Error is a roll that has no value, such as one that divides by zero.
type Error struct {
	syntax.Span
	Cause error
}

func (e *Error) Error() string { return e.Cause.Error() }
func (e *Error) Unwrap() error { return e.Cause }

// Blame places a cause at expr, even if it had another place. It returns nil if
// there is no cause.
func Blame(expr syntax.Expr, cause error) error {
	if cause == nil {
		return nil
	}
	if placed, hasPlace := errors.AsType[*Error](cause); hasPlace {
		cause = placed.Cause
	}
	return &Error{expr.Where(), cause}
}

// Inside the package a roll that fails panics with an *Error, which catch turns
// into a result at the boundary.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

// enter makes expr the place of errors, and returns the place to go back to. An
// error in a definition stays at its name, since only that is on the line, and
// one in a deck at its draw.
func (r *Roller) enter(expr syntax.Expr) (outer syntax.Expr) {
	outer = r.at
	if !syntax.Is[*syntax.Name](outer) && !syntax.Is[*syntax.Draw](outer) {
		r.at = expr
	}
	return outer
}

// check ends the roll if there is a cause.
func (r *Roller) check(cause error) {
	if cause != nil {
		panic(Blame(r.at, cause))
	}
}

// checkAt is check for a fault in one part of the node that is being rolled.
func (r *Roller) checkAt(part syntax.Expr, cause error) {
	if cause != nil {
		r.enter(part)
		r.check(cause)
	}
}

// must returns a value, unless there is a cause to end the roll.
func (r *Roller) must(value float64, cause error) float64 {
	r.check(cause)
	return value
}
