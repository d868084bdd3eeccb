package ground

import (
	"strconv"
	"strings"

	"github.com/logictool/logictool/problog/internal/dialect"
	"github.com/logictool/logictool/problog/internal/learn"
	"github.com/logictool/logictool/problog/internal/term"
)

// Listing returns a line for each statement of the texts that were consulted directly.
func (db *Database) Listing() (lines []string) {
	for _, s := range db.sources {
		if s.direct {
			lines = append(lines, db.sourceText(s))
		}
	}
	return lines
}

// TunedListing is [Database.Listing] with a clause for each tuning in place of
// a tunable clause, and without the queries.
func (db *Database) TunedListing(tunings []Tuning) (lines []string, err error) {
	for _, s := range db.sources {
		switch {
		case s.annotation == Tunable && !s.direct:
			return nil, &Error{"UnsupportedFeature", "The learned program cannot be written, since a tunable clause is in a file that it loads", s.pos}
		case s.annotation == Tunable:
			for ; len(tunings) > 0 && tunings[0].source == s; tunings = tunings[1:] {
				lines = append(lines, db.statementText(s, db.Terms.Instantiate(s.written, tunings[0].values), tunings[0].Parameters))
			}
		case s.direct && !db.isQuery(s):
			lines = append(lines, db.sourceText(s))
		}
	}
	return lines, nil
}

func (db *Database) isQuery(s *source) bool {
	if len(s.heads) != 1 {
		return false
	}
	_, ok := db.Terms.Match(s.heads[0], "query", 1)
	return ok
}

func (db *Database) sourceText(s *source) string {
	if s.written == term.None {
		return db.statementText(s, db.rowClause(s), nil)
	}
	return db.statementText(s, s.written, nil)
}

// statementText takes the probabilities of tunable heads from tuned, which may be nil.
func (db *Database) statementText(s *source, t term.Term, tuned *learn.Parameters) string {
	show := func(t term.Term) string { return dialect.Format(db.Terms.ExportNamed(t, s.names), db.Quoted) }
	if args, ok := db.Terms.Match(t, ":-", 1); ok {
		return ":- " + db.bodyText(args[0], show) + "."
	}
	heads, body := db.splitClause(t)
	texts := make([]string, len(heads))
	for i, head := range heads {
		switch args, annotated := db.Terms.Match(head, "::", 2); {
		case !annotated:
			texts[i] = show(head)
		case tuned != nil && tuned.Roles[i] != learn.Fixed:
			texts[i] = dialect.Float(roundDigits(tuned.Probabilities[i])) + "::" + show(args[1])
		case db.annotationOf(args[0]) == Decision:
			texts[i] = "?::" + show(args[1])
		default:
			texts[i] = show(args[0]) + "::" + show(args[1])
		}
	}
	if body == term.None {
		return strings.Join(texts, "; ") + "."
	}
	return strings.Join(texts, "; ") + " :- " + db.bodyText(body, show) + "."
}

// roundDigits keeps 15 significant digits, so that 0.3 is not printed as 0.30000000000000004.
func roundDigits(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 15, 64), 64)
	return x
}

// bodyText writes a conjunction without its brackets.
func (db *Database) bodyText(body term.Term, show func(term.Term) string) string {
	if _, isConjunction := db.Terms.Match(body, ",", 2); !isConjunction {
		return show(body)
	}
	var goals []string
	for more := true; more; {
		goal := body
		var args []term.Term
		if args, more = db.Terms.Match(body, ",", 2); more {
			goal, body = args[0], args[1]
		}
		if _, isDisjunction := db.Terms.Match(goal, ";", 2); isDisjunction {
			goals = append(goals, "("+show(goal)+")")
		} else {
			goals = append(goals, show(goal))
		}
	}
	return strings.Join(goals, ", ")
}
