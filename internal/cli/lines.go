package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"dicetui/internal/parser"
	"dicetui/internal/text"
)

// lineJob is a command that works through lines of notation.
type lineJob struct {
	do    func(line string) error // an error spoils only that line
	flush func() error            // prints the results so far
}

// eachLine runs a job on the arguments, or without any on standard input. It
// flushes whenever it is about to wait, so a fast pipe is served in batches
// and a slow one line by line.
func (a *app) eachLine(args []string, job lineJob) error {
	typed := joinArguments(args)
	var source io.Reader = strings.NewReader(typed)
	switch {
	case isOneLine(args):
		if err := job.do(typed); err != nil {
			return err
		}
		return job.flush()
	case len(args) == 0:
		if a.readsFromTerminal() {
			a.err.tell(a.err.Muted.Draw("Type a roll on each line; ctrl+d ends."))
		}
		source = text.DecodeStream(a.Stdin)
	}
	lines := lineReader{reader: bufio.NewReaderSize(flushingReader{source, job.flush}, 64<<10)}
	var failure error
	for number := 1; ; number++ {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			return cmp.Or(job.flush(), failure)
		}
		if err != nil {
			return err
		}
		if parser.IsBlank(line) {
			continue
		}
		if lineErr := job.do(line); lineErr != nil {
			if err := job.flush(); err != nil {
				return err
			}
			a.report(fmt.Sprintf("line %d: ", number), lineErr)
			failure = errReported
		}
	}
}

func isOneLine(args []string) bool {
	return len(args) > 0 && !strings.ContainsAny(joinArguments(args), "\r\n")
}

// flushingReader calls flush before each read, which may have to wait.
type flushingReader struct {
	io.Reader
	flush func() error
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// lineReader reads lines that end in LF, CRLF or CR. Of a line that is too long,
// it keeps only enough for the parser to refuse.
type lineReader struct {
	reader  *bufio.Reader
	line    []byte
	afterCR bool
}

func (r *lineReader) next() (string, error) {
	const byteOrderMark = "\ufeff" // joining files leaves one in the middle
	for r.line = r.line[:0]; ; {
		b, err := r.reader.ReadByte()
		if err != nil && (len(r.line) == 0 || !errors.Is(err, io.EOF)) {
			return "", err
		}
		endsCRLF := r.afterCR && b == '\n'
		switch r.afterCR = b == '\r'; {
		case endsCRLF:
		case err != nil || b == '\n' || b == '\r':
			return strings.TrimPrefix(string(r.line), byteOrderMark), nil
		case len(r.line) < (parser.MaxLength+2)*utf8.UTFMax:
			r.line = append(r.line, b)
		}
	}
}
