package feature

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/encoder"
	"github.com/logictool/logictool/neural/internal/tokenizer"
)

// maxEdges bounds the links that the instances of a theory's sentences may have, and so its memory.
const maxEdges = 1 << 18

// Sentences reads theories for the sentence reader. It needs no grammar of rules, so they may be worded in any way.
type Sentences struct {
	Tokenizer *tokenizer.Tokenizer
	MaxTokens int // in one sentence
}

// An outline is a theory as [Sentences] sees it.
type outline struct {
	encoder.Graph
	phrases              subjectPhrases
	texts                []string       // of the sentences
	subjects, predicates map[string]int // their numbers, by key
}

func numberOf(numbers map[string]int, key string) int {
	if _, ok := numbers[key]; !ok {
		numbers[key] = len(numbers)
	}
	return numbers[key]
}

func (r *Sentences) outline(context string) (*outline, error) {
	o := &outline{texts: sentencesOf(context), subjects: map[string]int{}, predicates: map[string]int{}}
	var words [][]textWord
	o.phrases, words = phrasesOf(o.texts)
	for i, text := range o.texts {
		if len(words[i]) > maxWords {
			return nil, fmt.Errorf("sentence %d has %d words, and the sentence reader takes %d", i+1, len(words[i]), maxWords)
		}
		s, err := r.sentence(o, text, o.phrases.mentions(words[i]))
		if err != nil {
			return nil, fmt.Errorf("sentence %d: %w", i+1, err)
		}
		o.Sentences = append(o.Sentences, s)
	}
	o.Subjects, o.Predicates = len(o.subjects), len(o.predicates)
	edges := 0
	for i := range o.Sentences {
		edges += (o.Instances(&o.Sentences[i]) + 1) * len(o.Sentences[i].Pairs) // a question may bring one more subject
	}
	switch {
	case edges == 0:
		return nil, errors.New("the context says nothing of anyone")
	case max(edges, o.Candidates()) > maxEdges || max(o.Subjects, o.Predicates) > math.MaxInt16:
		return nil, fmt.Errorf("%d subjects with %d sentences and %d predicates are too many for the sentence reader", o.Subjects, len(o.texts), o.Predicates)
	}
	return o, nil
}

// sentence pairs each predicate of a sentence with each of its subjects, and numbers both in the outline.
func (r *Sentences) sentence(o *outline, text string, mentions []mention) (s encoder.Sentence, _ error) {
	encoded := r.Tokenizer.Encode(text)
	pair, err := r.Tokenizer.Pair(encoded, tokenizer.Encoding{}, 0)
	if err != nil {
		return s, err
	}
	s.IDs = slices.Clone(pair.IDs[:min(pair.Context.To+1, len(pair.IDs))]) // up to the token that ends a first text
	if len(s.IDs) > r.MaxTokens {
		return s, option.Errorf("%w, and {MaxTokens} is %d", TooLongError{"it", len(s.IDs)}, r.MaxTokens)
	}
	s.Roles, s.General = make([]encoder.Role, len(s.IDs)), mayBeGeneral(mentions)
	tokens := make([]encoder.Tokens, len(mentions), len(mentions)+1)
	var subjects []string
	for i, m := range mentions {
		at := pair.Context.Sub(encoded.Cover(m.start, m.end))
		tokens[i] = encoder.Tokens{From: uint16(min(at.From, at.To-1)), To: uint16(at.To)}
		for j := at.From; j < at.To; j++ {
			s.Roles[j] = m.role
		}
		if m.role == encoder.SubjectRole && !slices.Contains(subjects, m.key) {
			subjects = append(subjects, m.key)
			numberOf(o.subjects, m.key)
		}
	}
	tokens = append(tokens, encoder.Tokens{To: 1}) // stands for a variable that has no word
	for i, m := range mentions {
		if m.role != encoder.PredicateRole {
			continue
		}
		p := encoder.Pair{PredicateTokens: tokens[i], Predicate: uint16(numberOf(o.predicates, m.key))}
		if s.General {
			at, place := locateVariable(mentions, i)
			p.Subject, p.SubjectTokens, p.Place = encoder.Anyone, tokens[at], place
			s.Pairs = append(s.Pairs, p)
		}
		for _, key := range subjects {
			at, place := locateSubject(mentions, i, key)
			p.Subject, p.SubjectTokens, p.Place = int16(o.subjects[key]), tokens[at], place
			s.Pairs = append(s.Pairs, p)
		}
	}
	s.Pairs = slices.Clone(s.Pairs) // with no spare capacity
	return s, nil
}

// mayBeGeneral is false only for a sentence that says one thing of a subject that it names first.
func mayBeGeneral(mentions []mention) bool {
	said := 0
	for _, m := range mentions {
		if m.role != encoder.SubjectRole {
			said++
		}
	}
	return said > 1 || len(mentions) == 0 || mentions[0].role != encoder.SubjectRole
}

// nearestSubject returns the last subject or variable before a mention, objects aside, or -1.
func nearestSubject(mentions []mention, of int) int {
	for of--; of >= 0 && (mentions[of].role == encoder.PredicateRole || mentions[of].isObject); {
		of--
	}
	return of
}

// closest returns the last mention before one that is wanted, or else the first after it, or len(mentions).
func closest(mentions []mention, of int, wanted func(mention) bool) int {
	for i, m := range slices.Backward(mentions[:of]) {
		if wanted(m) {
			return i
		}
	}
	if i := slices.IndexFunc(mentions[of:], wanted); i >= 0 {
		return of + i
	}
	return len(mentions)
}

func locateVariable(mentions []mention, of int) (int, encoder.Place) {
	at := closest(mentions, of, func(m mention) bool { return m.role == encoder.VariableRole })
	if nearest := nearestSubject(mentions, of); nearest < 0 || nearest == at {
		return at, encoder.NearestVariable
	}
	return at, encoder.OtherVariable
}

func locateSubject(mentions []mention, of int, key string) (int, encoder.Place) {
	isIt := func(m mention) bool { return m.role == encoder.SubjectRole && m.key == key }
	switch at := closest(mentions, of, func(m mention) bool { return isIt(m) && !m.isObject }); {
	case at == len(mentions):
		return closest(mentions, of, isIt), encoder.OnlyAnObject
	case at == nearestSubject(mentions, of):
		return at, encoder.NearestSubject
	case at < of:
		return at, encoder.EarlierSubject
	default:
		return at, encoder.LaterSubject
	}
}

// Read implements [Reader].
func (r *Sentences) Read(context string, statements []string) (*encoder.Input, []Output, error) {
	o, err := r.outline(context)
	if err != nil {
		return nil, nil, err
	}
	in, outputs := o.read(statements)
	return in, outputs, nil
}

// read takes a statement off its candidate. Those about a subject that the context lacks
// share a copy of the theory with one more, so that they change no other answer.
func (o *outline) read(statements []string) (*encoder.Input, []Output) {
	in, outputs := &encoder.Input{}, make([]Output, len(statements))
	if o.Subjects > 0 {
		in.AddGraph(o.Graph)
	}
	withStranger, strangerStart := o.Graph, in.Logits
	withStranger.Subjects++
	for i, statement := range statements {
		c, err := o.phrases.claimOf(statement)
		if err != nil {
			outputs[i].Err = err
			continue
		}
		graph, start := &o.Graph, 0
		subject, isKnown := o.subjects[c.subject]
		if !isKnown {
			if graph, start, subject = &withStranger, strangerStart, o.Subjects; in.Logits == start {
				in.AddGraph(withStranger)
			}
		}
		outputs[i] = Output{Logit: start + graph.Candidates() - 1, Negated: c.negated}
		if predicate, ok := o.predicates[c.predicate]; ok {
			outputs[i].Logit = start + graph.Candidate(subject, predicate)
		}
	}
	return in, outputs
}

// Unread returns the error of each statement that [Sentences.Read] would refuse. It tokenizes nothing.
func (r *Sentences) Unread(context string, statements []string) map[string]error {
	phrases, _ := phrasesOf(sentencesOf(context))
	unread := map[string]error{}
	for _, statement := range statements {
		if _, err := phrases.claimOf(statement); err != nil {
			unread[statement] = err
		}
	}
	return unread
}
