package encoder

import (
	"cmp"
	"slices"

	"github.com/logictool/logictool/neural/internal/device"
)

// A Graph is the input of [Sentences]: a theory's sentences, and the links that they may have.
//
// Its candidates are each subject with each predicate, and then one that no sentence mentions. Its logits
// are those of the candidates, then that of each sentence's probability, then LinkKinds for each pair.
type Graph struct {
	Subjects, Predicates int
	Sentences            []Sentence
}

// A Sentence is a fact or a rule of a [Graph].
type Sentence struct {
	IDs   []int32
	Roles []Role // of each token
	Pairs []Pair

	// General says that the sentence may speak of anyone. It then has an instance for each subject.
	General bool
}

// A Role is what the text alone tells of a token.
type Role uint8

// The roles.
const (
	OtherRole Role = iota
	SubjectRole
	VariableRole // "someone" or "they"
	PredicateRole
	roleCount
)

// A Pair is one mention of a predicate in a sentence, with a subject of which it may be said.
type Pair struct {
	PredicateTokens, SubjectTokens Tokens
	Predicate                      uint16
	Subject                        int16 // or Anyone
	Place                          Place
}

// Anyone is the subject of a pair that stands for the subject of each instance.
const Anyone = -1

// Tokens are the positions [From, To) of a sentence.
type Tokens struct{ From, To uint16 }

// A Place says where the subject of a pair stands, as seen from its predicate.
type Place uint8

// The places.
const (
	NearestVariable Place = iota // no other subject stands between them
	OtherVariable
	NearestSubject
	EarlierSubject
	LaterSubject
	OnlyAnObject
	placeCount
)

// The kinds of link between an instance of a sentence and the candidate of a pair.
const (
	PremiseLink = iota
	DeniedPremiseLink
	ConclusionLink        // of the first instance
	GeneralConclusionLink // of the others, which a sentence that names all its subjects does not have
	LinkKinds
)

// Candidates returns how many there are. The last is the one that no sentence mentions.
func (t *Graph) Candidates() int { return t.Subjects*t.Predicates + 1 }

// Candidate returns the number of a subject with a predicate.
func (t *Graph) Candidate(subject, predicate int) int { return subject*t.Predicates + predicate }

// Instances returns how many a sentence has.
func (t *Graph) Instances(s *Sentence) int {
	if s.General {
		return t.Subjects
	}
	return 1
}

// The tensors whose rows make up the logits.
const (
	candidateLogits = iota
	sentenceLogits
	linkLogits // and the other kinds after it
)

// A sentencesLayout says which row of each tensor is what, for one batch.
type sentencesLayout struct {
	bertLayout
	roles          device.Sparse // for each token
	wholeSentences device.Sparse // the mean of each sentence's tokens

	// For each pair:
	predicates, subjects, places, pairSentences device.Sparse

	candidates device.Sparse // the first state of each
	instances  device.Sparse // the sentence of each

	in, out    edgeLayout    // from candidates to instances, and back
	outGeneral device.Sparse // the pair of each edge from a later instance; out.pairs has those from the first

	logits [linkLogits + LinkKinds]device.Sparse

	all   Input // the sentences as sequences
	zeros []int32
	edges []edge
}

// An edge joins an instance of a sentence to the candidate of one of its pairs.
type edge struct {
	instance, candidate, pair int
	first                     bool // it is the first instance of its sentence
}

// An edgeLayout has the edges of a batch in the order of where they lead.
type edgeLayout struct {
	sources, pairs device.Sparse // for each edge
	sums           device.Sparse // the edges that lead to each instance, or to each candidate
}

// addSum makes the edges from one on lead to the next target.
func (e *edgeLayout) addSum(from int) {
	sum := zeroRow
	if n := len(e.sources.Rows) - from; n > 0 {
		sum = device.SparseRow{Span: device.Span{Start: from, Len: n}, Weight: 1}
	}
	e.sums.Rows = append(e.sums.Rows, sum)
}

func (l *sentencesLayout) load(batch []*Input) {
	for _, s := range []*device.Sparse{
		&l.roles, &l.wholeSentences, &l.predicates, &l.subjects, &l.places, &l.pairSentences, &l.candidates, &l.instances,
		&l.in.sources, &l.in.pairs, &l.in.sums, &l.out.sources, &l.out.pairs, &l.out.sums, &l.outGeneral,
	} {
		s.Reset()
	}
	for i := range l.logits {
		l.logits[i].Reset()
	}
	l.all.Sequences = l.all.Sequences[:0]
	for _, in := range batch {
		for i := range in.Graphs {
			l.add(&in.Graphs[i])
		}
	}
	l.bertLayout.load([]*Input{&l.all})
}

func (l *sentencesLayout) add(t *Graph) {
	firstCandidate, firstSentence, firstPair := len(l.candidates.Rows), len(l.wholeSentences.Rows), len(l.places.Rows)
	l.edges = l.edges[:0]
	for i := range t.Sentences {
		l.addInstances(t, &t.Sentences[i], firstCandidate)
		l.addSentence(&t.Sentences[i])
	}
	l.addCandidates(t.Candidates())

	for i := firstCandidate; i < len(l.candidates.Rows); i++ {
		l.addLogit(candidateLogits, i)
	}
	for i := firstSentence; i < len(l.wholeSentences.Rows); i++ {
		l.addLogit(sentenceLogits, i)
	}
	for i := firstPair; i < len(l.places.Rows); i++ {
		for kind := range LinkKinds {
			l.addLogit(linkLogits+kind, i)
		}
	}
}

func (l *sentencesLayout) addLogit(tensor, at int) {
	for i := range l.logits {
		l.logits[i].Rows = append(l.logits[i].Rows, row(at, i == tensor))
	}
}

// addInstances adds those of the sentence that comes next, with the edges that lead to them.
func (l *sentencesLayout) addInstances(t *Graph, s *Sentence, firstCandidate int) {
	for anyone := range t.Instances(s) {
		from := len(l.in.sources.Rows)
		for i, p := range s.Pairs {
			subject := int(p.Subject)
			if subject == Anyone {
				subject = anyone
			}
			e := edge{len(l.instances.Rows), firstCandidate + t.Candidate(subject, int(p.Predicate)), len(l.places.Rows) + i, anyone == 0}
			l.edges = append(l.edges, e)
			l.in.sources.Pick(e.candidate)
			l.in.pairs.Pick(e.pair)
		}
		l.in.addSum(from)
		l.instances.Pick(len(l.wholeSentences.Rows))
	}
}

func (l *sentencesLayout) addSentence(s *Sentence) {
	firstToken := len(l.roles.Rows)
	for _, role := range s.Roles {
		l.roles.Pick(int(role))
	}
	span := func(t Tokens) device.Span {
		return device.Span{Start: firstToken + int(t.From), Len: int(t.To - t.From)}
	}
	for _, p := range s.Pairs {
		l.predicates.Mean(span(p.PredicateTokens))
		l.subjects.Mean(span(p.SubjectTokens))
		l.places.Pick(int(p.Place))
		l.pairSentences.Pick(len(l.wholeSentences.Rows))
	}
	l.wholeSentences.Mean(device.Span{Start: firstToken, Len: len(s.IDs)})
	if len(l.zeros) < len(s.IDs) {
		l.zeros = make([]int32, 2*len(s.IDs))
	}
	l.all.Sequences = append(l.all.Sequences, Sequence{IDs: s.IDs, Segments: l.zeros})
}

// addCandidates adds those of a graph, with the edges that lead to them.
func (l *sentencesLayout) addCandidates(n int) {
	slices.SortStableFunc(l.edges, func(a, b edge) int { return cmp.Compare(a.candidate, b.candidate) })
	rest := l.edges
	for range n {
		from := len(l.out.sources.Rows)
		for ; len(rest) > 0 && rest[0].candidate == len(l.candidates.Rows); rest = rest[1:] {
			e := rest[0]
			l.out.sources.Pick(e.instance)
			l.out.pairs.Rows = append(l.out.pairs.Rows, row(e.pair, e.first))
			l.outGeneral.Rows = append(l.outGeneral.Rows, row(e.pair, !e.first))
		}
		l.out.addSum(from)
		l.candidates.Pick(0)
	}
}
