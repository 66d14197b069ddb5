package ui

import "context"

// request is background work whose answer matters only until it is asked again.
type request struct {
	number int
	cancel context.CancelFunc
}

// renew abandons the work in progress, and returns what the next needs.
func (r *request) renew(parent context.Context) (ctx context.Context, number int) {
	r.abandon()
	ctx, r.cancel = context.WithCancel(parent)
	return ctx, r.number
}

func (r *request) abandon() {
	r.number++
	if r.cancel != nil {
		r.cancel()
		r.cancel = nil
	}
}

// accept reports whether an answer is to the latest request, and closes that.
func (r *request) accept(number int) bool {
	if number != r.number {
		return false
	}
	r.abandon()
	return true
}

func (r *request) pending() bool { return r.cancel != nil }
