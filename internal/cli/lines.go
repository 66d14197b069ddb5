package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"time"

	"dicetui/internal/history"
	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// lineJob is a command that works through lines of notation.
type lineJob struct {
	do    func(line string) error // an error spoils only that line
	flush func() error            // prints the results so far; nil if it holds them, and maybe the lock, until the end
}

// eachLine runs a job on the arguments, or without any on standard input. It
// flushes whenever it is about to wait, so a fast pipe is served in batches
// and a slow one line by line.
func (a *app) eachLine(args []string, job lineJob) error {
	isHolding := job.flush == nil
	if isHolding {
		job.flush = func() error { return nil }
	}
	input := &flushingReader{flush: job.flush, store: a.kept.Store(), release: a.kept.Store().Hold()}
	defer func() { input.release() }()
	if isOneLine(args) {
		if err := job.do(joinArguments(args)); err != nil {
			return err
		}
		return job.flush()
	}
	const longerThanALine = 64 << 10
	input.Reader = a.input(args)
	if isHolding { // no one may wait for the lock while it waits for a line
		const most = 10 << 20
		whole, err := io.ReadAll(io.LimitReader(input.Reader, most+1))
		if err != nil || len(whole) > most {
			return cmp.Or(err, errors.New("with --faces, the lines are limited to 10 MB"))
		}
		input.Reader = bytes.NewReader(whole)
	}
	lines := bufio.NewReaderSize(text.NewReader(input), longerThanALine)
	var failure error
	for number, more := 1, true; more; number++ {
		line, err := nextLine(lines)
		more = err == nil
		if !more && !errors.Is(err, io.EOF) {
			return err
		}
		if parser.IsBlank(line) {
			continue
		}
		lineErr := text.ErrNotText
		if text.IsText(line) || len(line) >= longerThanALine {
			lineErr = job.do(line)
		}
		if lineErr != nil {
			if err := job.flush(); err != nil {
				return err
			}
			a.report(fmt.Sprintf("line %d: ", number), lineErr)
			failure = errReported
		}
	}
	return cmp.Or(job.flush(), failure)
}

func (a *app) input(args []string) io.Reader {
	if len(args) > 0 {
		return strings.NewReader(joinArguments(args))
	}
	if a.readsFromTerminal() {
		a.err.tell(a.err.Muted.Draw("Type a roll on each line; " + endOfInputKey() + " ends."))
	}
	return a.Stdin
}

func endOfInputKey() string {
	if runtime.GOOS == "windows" {
		return "ctrl+z and enter"
	}
	return "ctrl+d"
}

func isOneLine(args []string) bool {
	return len(args) > 0 && !strings.ContainsAny(joinArguments(args), "\r\n")
}

// flushingReader calls flush before each read, which may have to wait. It holds the
// history open only while the input keeps coming.
type flushingReader struct {
	io.Reader
	flush   func() error
	store   *history.Store
	release func()
	hasMore bool // the last read was filled
}

func (r *flushingReader) Read(p []byte) (int, error) {
	if !r.hasMore {
		r.release()
	}
	if err := r.flush(); err != nil {
		return 0, err
	}
	const patience = 5 * time.Millisecond // a full read may have been the last
	held := r.release
	waited := time.AfterFunc(patience, held)
	n, err := r.Reader.Read(p)
	waited.Stop()
	r.release, r.hasMore = r.store.Hold(), n == len(p)
	held()
	return n, err
}

// nextLine reads a line. Of one that is too long, it keeps only enough for the
// parser to refuse.
func nextLine(reader *bufio.Reader) (string, error) {
	const byteOrderMark = "\ufeff" // joining files leaves one in the middle
	start, err := reader.ReadSlice('\n')
	line := strings.TrimSuffix(string(start), "\n")
	for errors.Is(err, bufio.ErrBufferFull) {
		_, err = reader.ReadSlice('\n')
	}
	return strings.TrimPrefix(line, byteOrderMark), err
}
