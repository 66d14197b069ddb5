// Package solver computes the exact distribution of a resolved syntax tree.
//
// # One roll, all the way through
//
//	let @p = 3d6 in if count(@p = 6) > 0 then @p else d4
//
// Names that need no remembering are first put back in place (inline.go); @p, with two
// uses, stays. The tree is then lowered (lower*.go) to the few nodes of core.go. The body comes
// first, and notes what it needs of the name @p: its total, and one question, how many
// of its dice show 6. Together those are the name's inquiry. The "if" becomes a choice,
// whose test is an operation on a use of the name:
//
//	let(p, dice 3d6, choice(use(p, sixes) > 0, dice d4, use(p, total)))
//
// To observe the dice is to have package pool answer the inquiry (observe.go). That gives
// a table with a row for each set of answers that can come up together, and a column
// for each answer: (3, 0), (4, 0), ... (17, 2), (18, 3).
//
// What rests on no name, as the d4 does, is plain arithmetic on distributions
// (outcomes.go). But a name is one roll, so its uses depend on each other, and the
// machine follows those (machine.go). It starts with one state, which holds the whole
// table as its belief about @p (belief.go). The test reads the sixes, so the state splits
// into four, each with a belief about the total given that many sixes. The three that
// pass go on to read the total. The other has no more use for @p and forgets it; states
// that are then equal merge. The chances from both branches add up to the result.
//
// # The other terms
//
//   - A hand is a list of dice, as the answer to a question that more dice may yet join.
//   - A verdict is the number of a label (verdicts.go).
//   - An operand that is rolled, as in count(@p >= @t), gets a branch for each value. A
//     guard spares the questions of the branches that are not taken.
//   - A value that turns up only in the solving is unforeseen, and the roll is lowered again.
//   - A chain is the Markov chain of a repeat, on which the machine runs each round (loop.go).
//   - A tandem sweeps a pairing of two pools at once (pairing.go), and a tracker follows it to
//     answer a "for" as their dice are placed (tracked_for.go). Any other "for" is written out.
//   - Held dice are those that a reroll keeps (held.go).
//   - Bounds are how far a total can go past the explosions that were followed (bounds.go).
//   - To give up is to leave the roll to the engine. The solver does so when its budget is
//     spent, and for any node or modifier that it does not list.
package solver
