package encoder

import "github.com/logictool/logictool/neural/internal/device"

// A Theory is the input of [Looped].
type Theory struct {
	Forms               [][]Token // the distinct sequences of tokens
	Words               []uint16  // of the content tokens of all units, numbered within the theory
	Distinct            int       // more than the number of any word
	Context, Candidates []Unit    // the candidates subject by subject
}

// A Unit is a sentence of a [Theory].
type Unit struct {
	Form  uint16
	Words uint32 // where its words start
}

// A Token is a word of the grammar, or a class of words.
type Token struct {
	Row          uint16 // in LoopedConfig.Vocabulary
	Relation     uint16 // 1 + its place in LoopedConfig.Relations, or 0
	Content      bool   // it takes part in the word match
	BeginsClause bool
}

func clausesOf(form []Token) (clauses [][]Token) {
	start := 0
	for i := 1; i < len(form); i++ {
		if form[i].BeginsClause {
			clauses, start = append(clauses, form[start:i]), i
		}
	}
	return append(clauses, form[start:])
}

// The tables whose rows add up to a token. Positions count from each end.
const (
	classTable = iota
	wordsBefore
	wordsAfter // within the clause
	clausesBefore
	clausesAfter
	relationTable // only a model with relations has it
	loopedTables
)

// The place of a clause among those of its sentence that have content.
const (
	onlyClause = iota
	lastClause
	earlierClause // the first of them; the others follow
)

// A loopedLayout says which row of each tensor is what, for one batch.
type loopedLayout struct {
	model *Looped

	tokens  [loopedTables]device.Sparse // a row of each table
	forms   device.Groups               // the tokens of each form of sentence
	pool    device.Sparse               // their mean
	content device.Sparse               // those that take part in the word match
	clauses device.Sparse               // and the place of the clause of each
	gates   []device.Span               // each form's rows of content

	copies, roles device.Sparse // of each unit, its form and its role
	groups        device.Groups // the units of each theory
	match         device.Match
	candidates    device.Sparse
}

func (l *loopedLayout) load(batch []*Input) {
	for i := range l.tokens {
		l.tokens[i].Reset()
	}
	for _, s := range []*device.Sparse{&l.pool, &l.content, &l.clauses, &l.copies, &l.roles, &l.candidates} {
		s.Reset()
	}
	l.forms.Reset()
	l.groups.Reset()
	l.gates, l.match.Units, l.match.Words = l.gates[:0], l.match.Units[:0], 0
	for _, in := range batch {
		for i := range in.Theories {
			l.add(&in.Theories[i])
		}
	}
}

func (l *loopedLayout) add(t *Theory) {
	firstForm := len(l.pool.Rows)
	for _, form := range t.Forms {
		l.addForm(form)
	}
	l.match.Words = max(l.match.Words, t.Distinct)
	l.groups.Add(device.Span{Start: len(l.copies.Rows), Len: len(t.Context) + len(t.Candidates)})
	for role, units := range [][]Unit{t.Context, t.Candidates} {
		for _, u := range units {
			form, candidate := firstForm+int(u.Form), role == 1
			if candidate {
				l.candidates.Pick(len(l.copies.Rows))
			}
			l.copies.Pick(form)
			l.roles.Pick(role)
			gates := l.gates[form]
			l.match.Units = append(l.match.Units, device.Unit{Gates: gates.Start, Words: t.Words[u.Words:][:gates.Len], Candidate: candidate})
		}
	}
}

func (l *loopedLayout) addForm(form []Token) {
	last := l.model.config.Positions - 1
	span, gates := device.Span{Start: len(l.tokens[0].Rows), Len: len(form)}, device.Span{Start: len(l.content.Rows)}
	l.forms.Add(span)
	l.pool.Mean(span)

	clauses, earlier := clausesOf(form), 0
	for c, clause := range clauses {
		place := earlierClause + min(earlier, last)
		if c == len(clauses)-1 {
			place = min(earlier, lastClause)
		}
		before := gates.Len
		for i, token := range clause {
			if token.Content {
				l.content.Pick(len(l.tokens[0].Rows))
				l.clauses.Pick(place)
				gates.Len++
			}
			l.tokens[classTable].Pick(int(token.Row))
			l.tokens[wordsBefore].Pick(min(i, last))
			l.tokens[wordsAfter].Pick(min(len(clause)-1-i, last))
			l.tokens[clausesBefore].Pick(min(earlier, last))
			l.tokens[clausesAfter].Pick(min(len(clauses)-1-c, last))
			l.tokens[relationTable].Rows = append(l.tokens[relationTable].Rows, row(int(token.Relation)-1, token.Relation > 0))
		}
		if gates.Len > before {
			earlier++
		}
	}
	l.gates = append(l.gates, gates)
}
