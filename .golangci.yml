version: "2"

linters:
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Closing what was only read, or has been committed, has nothing to report.
        - (*os.File).Close
        - (*database/sql.DB).Close
        - (*database/sql.Rows).Close
        - (*database/sql.Stmt).Close
        - (*dicetui/internal/history.History).Close
        - os.RemoveAll
        # These return their receiver, and cannot fail.
        - (*dicetui/internal/parser.Error).Correct
        - (*dicetui/internal/parser.Error).Hinting
        - (*dicetui/internal/parser.Error).Offer
        - (*dicetui/internal/parser.Error).because

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
