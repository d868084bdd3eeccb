package english

import (
	_ "embed"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/theory"
)

//go:embed wordings.txt
var wordingsText string

// A template is a line of wordings.txt, cut into its words and its slots.
type template struct {
	parts    []string // a slot keeps its opening brace
	needs    shape
	keptBack bool
}

// A shape is a set of things that are true of a sentence.
type shape uint8

const (
	isFact shape = 1 << iota
	isRule
	endsInDenial  // its last premise, of several, is negated
	aboutVariable // each literal has the one variable as its subject
	allAdjectives // and each premise is an attribute that is not negated
	affirms       // its conclusion is not negated
)

var slotNeeds = map[string]shape{
	"{fact": isFact, "{then": isRule, "{unless": endsInDenial, "{is": aboutVariable, "{are": aboutVariable,
	"{be": aboutVariable | affirms, "{big": allAdjectives,
}

var templates = sync.OnceValue(func() (list []template) {
	part := regexp.MustCompile(`\{[^}]*|[^{}]+`)
	for line := range strings.Lines(wordingsText) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		line, keptBack := strings.CutPrefix(line, "* ")
		t := template{parts: part.FindAllString(line, -1), keptBack: keptBack}
		for _, slot := range t.parts {
			t.needs |= slotNeeds[strings.TrimSuffix(slot, "+")]
			if strings.HasSuffix(slot, "+") && slot != "{fact+" { // "they are never not kind" is no English
				t.needs |= affirms
			}
		}
		list = append(list, t)
	}
	return list
})

func shapeOf(s *theory.Sentence) (sh shape) {
	n := len(s.Premises)
	if n == 0 {
		return isFact
	}
	sh = isRule | aboutVariable | allAdjectives
	for l := range s.Literals {
		if l.Subject != theory.Something || theory.IsVariable(l.Object) {
			sh = isRule
		} else if l != &s.Conclusion && (l.Negated || !l.IsAttribute()) {
			sh &^= allAdjectives
		}
	}
	if n > 1 && s.Premises[n-1].Negated && (s.Premises[n-1].IsGround() || !s.Premises[0].IsGround()) {
		sh |= endsInDenial
	}
	if !s.Conclusion.Negated {
		sh |= affirms
	}
	return sh
}

// A Repertoire is the natural wordings that a theory may use.
type Repertoire int

// The repertoires. A model that is trained on Seen and tested on Unseen meets only new wordings.
const (
	Any Repertoire = iota
	Seen
	Unseen
)

// Reword gives each sentence that states a probability a random natural wording.
// The probabilities must be those of adverbs.
func Reword(rng *rand.Rand, t *theory.Theory, r Repertoire) {
	p := persons[rng.IntN(len(persons))]
	for i := range t.Sentences {
		s := &t.Sentences[i]
		if !s.Hedged {
			continue
		}
		var chosen *template
		sh, fitting := shapeOf(s), 0
		for j, candidate := range templates() {
			isAllowed := r == Any || candidate.keptBack == (r == Unseen)
			if !isAllowed || sh&candidate.needs != candidate.needs {
				continue
			}
			if fitting++; rng.IntN(fitting) == 0 {
				chosen = &templates()[j]
			}
		}
		s.Text = p.fill(chosen, s)
	}
}

// fill words a sentence by a template.
func (p person) fill(t *template, s *theory.Sentence) string {
	percent := int(math.Round(100 * s.Probability))
	w := &writer{person: p, text: make([]byte, 0, 160)}
	for _, part := range t.parts {
		slot, hasAdverb := strings.CutSuffix(part, "+")
		if w.adverb = ""; hasAdverb {
			w.adverb = adverbOf(percent)
		}
		switch last := len(s.Premises) - 1; slot {
		case "{if":
			w.clauses(s.Premises)
		case "{most if":
			w.clauses(s.Premises[:last])
		case "{unless":
			w.clause(s.Premises[last].Not())
		case "{then", "{fact":
			w.clause(s.Conclusion)
		case "{who does", "{who do":
			w.write(p.relative + " ")
			w.predicates(s.Premises, slot == "{who do")
		case "{does":
			w.predicates(s.Premises, false)
		case "{is", "{are":
			w.predicates([]theory.Literal{s.Conclusion}, slot == "{are")
		case "{be":
			w.write(strings.Replace(string(s.Conclusion.AppendPredicate(nil, true)), " are ", " be ", 1)[1:])
		case "{big":
			w.adjectives(s.Premises)
		default:
			w.write(p.word(slot, percent))
		}
	}
	return WithFirst(unicode.ToUpper, string(append(w.text, '.')))
}

// word fills a slot that is one word, and returns any other part of a template as it is.
func (p person) word(part string, percent int) string {
	switch part {
	case "{usually":
		return adverbOf(percent)
	case "{90%":
		return strconv.Itoa(percent) + "%"
	case "{a 90%":
		if percent/10 == 8 {
			return "an " + strconv.Itoa(percent) + "%"
		}
		return "a " + strconv.Itoa(percent) + "%"
	case "{0.9":
		return strconv.FormatFloat(float64(percent)/100, 'f', -1, 64)
	case "{thing":
		return p.singular
	case "{things":
		return p.noun
	case "{everything", "{anything":
		return strings.TrimSuffix(part[1:], "thing") + strings.TrimPrefix(p.quantifier, "some")
	case "{whatever":
		return p.freeRelative
	}
	return part
}

// MarkIndependent begins a sentence with "Independently," where it could be taken
// for another value of the same thing as one before it.
func MarkIndependent(t *theory.Theory) {
	groups := map[string][]*theory.Sentence{}
	for i := range t.Sentences {
		if s := &t.Sentences[i]; s.Hedged && !s.Conclusion.Negated && strings.ContainsAny(s.Text, "0123456789") {
			groups[groupKey(s)] = append(groups[groupKey(s)], s)
		}
	}
	for _, group := range groups {
		total := 0.0
		for _, s := range group {
			total += s.Probability
		}
		for _, s := range group[1:] {
			if math.Abs(total-1) > slack && !listed("value", s.Conclusion.Object) {
				continue
			}
			if first, _, _ := strings.Cut(s.Text, " "); !strings.HasPrefix(s.Conclusion.Subject, first) {
				s.Text = WithFirst(unicode.ToLower, s.Text)
			}
			s.Text = "Independently, " + s.Text
		}
	}
}

// Means reports whether the text of a theory is read as the same program, but for the names of its variables.
func Means(t *theory.Theory) bool {
	read, err := Parse(t.String())
	return err == nil && slices.EqualFunc(read.Sentences, t.Sentences, func(a, b theory.Sentence) bool {
		return withLetters(a).SaysSame(withLetters(b)) && a.Probability == b.Probability && a.Choice == b.Choice
	})
}
