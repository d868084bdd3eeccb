package augment

import (
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A clause is an argument of an atom, as words that can be written again.
type clause struct {
	text    string            // as it stands inside a sentence
	parsed  *phrase.Statement // nil for a command, and for what could not be analysed
	says    literal
	unsure  bool // it has to stay first: its first word may be a name, or a verb whose subject comes before
	future  bool // it is in the present only because it follows "if"
	bound   bool // the other clause may refer to its subject
	generic bool // its indefinite subject stands for anyone
	pinned  bool // a pronoun in the other clause hangs on its quantifier, so it cannot be denied
}

// A mood is the kind of a conditional, which decides the words that can stand for it.
type mood uint8

const (
	indicative   mood = iota // "if it is raining, the roads are wet"
	predictive               // "if it rains, the roads will be wet"
	habitual                 // "whenever it rains, the roads are wet"
	hypothetical             // "if it rained, the roads would be wet"
	purposive                // "if we are to win, we must train"
)

// A sentence is two clauses and a connective, with what may be done to them.
type sentence struct {
	lead, tail    string // what stays: "Ann: Therefore, " and "."
	capital       bool
	first, second *clause // in the order of the text
	subordinate   *clause // the one of them that the connective introduces
	mood          mood
	connective    string // in lower case
	restrictive   bool   // no comma parts the main clause from a connective after it

	restated bool // the clauses are not quite those of the text
	narrow   bool // they can only be put as "if not means, not goal"

	// noun and pronoun are set where the clauses have one subject. They lend it
	// to the earlier and the later clause when the order changes.
	noun, pronoun *phrase.Statement

	reorders bool // the clauses may change places
	denies   bool // the main clause may be denied
	sumsUp   bool // the later clause speaks of the earlier one, as "it helps" does in "if prices fall, it helps"
	brackets bool // both may stand under "the case that"
	turns    bool // the subordinate clause may become the main one
}

// sentence returns atom i as a sentence that can be rewritten, or nil.
func (p *passage) sentence(i int) *sentence {
	if !p.read[i] {
		p.read[i], p.sentences[i] = true, p.readSentence(i)
	}
	return p.sentences[i]
}

func (p *passage) readSentence(i int) *sentence {
	atom, f := &p.path[i], p.search.slots[i].form
	restate := restaters[atom.Symbol]
	if atom.Category == extract.Fact || f.circular() || len(atom.Connective) == 0 || !atom.Exact && restate == nil {
		return nil
	}
	at := atom.Connective[0]
	s := &sentence{
		lead: p.text[atom.Span.Start:atom.Body.Start], tail: p.text[atom.Body.End:atom.Span.End],
		connective:  strings.ToLower(p.text[at.Start:at.End]),
		restrictive: !strings.HasSuffix(strings.TrimRight(p.text[:at.Start], " "), ",") && at.Start > atom.Body.Start,
	}
	if s.connective == "but" && len(atom.Connective) > 1 { // "but only if"
		s.connective = strings.ToLower(p.text[atom.Connective[1].Start:atom.Connective[1].End])
	}
	body := p.text[atom.Body.Start:atom.Body.End]
	s.capital = opensSentence(s.lead) && phrase.Capitalize(body) == body
	var clauses [2]*clause
	for j, arg := range atom.Args {
		c := &clause{text: arg.Text, says: f.literals()[j]}
		if arg.Denied {
			c.says = -c.says
		}
		if arg.Span.Start == atom.Body.Start && s.capital {
			text, sure := phrase.Uncapitalize(c.text, p.text)
			c.text, c.unsure = text, !sure
		}
		if arg.Span.Start == atom.Body.Start && joinsPredicate.matches(s.lead) && phrase.IsInfinitive(c.text) {
			c.unsure = true // "I agree, but differ on one point I made"
		}
		clauses[j] = c
	}
	condition, consequence := clauses[0], clauses[1]
	s.first, s.second, s.subordinate = condition, consequence, condition
	swapped, whole := consequenceFirst(atom), [2]bool{atom.Args[0].Clause, atom.Args[1].Clause}
	if r, ok := restatementOf(restate, p, atom, condition.text, consequence.text); ok {
		condition.text, consequence.text, swapped, whole = r.means, r.goal, r.goalFirst, [2]bool{true, true}
		s.connective, s.restrictive, s.restated, s.narrow = r.connective, true, true, !r.full
	} else if !connectives[atom.Category][s.connective] || !p.joinsClauses(atom) {
		return nil
	}
	for j, c := range clauses {
		if parsed, ok := phrase.Read(c.text); ok && whole[j] && !(p.instruction && phrase.IsInfinitive(c.text) && parsed.Lexical()) { // "return values as a list" is a command
			c.parsed = parsed
		}
	}
	if swapped {
		s.first, s.second = s.second, s.first
	}
	if s.connective == "when" && !s.statesRule(condition, consequence) {
		return nil
	}
	if condition.parsed == nil || s.restated && consequence.parsed == nil {
		return nil
	}
	limit := p.freedoms[i]
	// A new last clause would take in what follows, and a connective set off at the end may belong to what comes before the body.
	if strings.HasPrefix(s.tail, ",") && !s.narrow || swapped && !s.restrictive && strings.HasSuffix(s.lead, "that ") || strings.Contains(s.lead, "ven if ") ||
		joinsPredicate.matches(s.lead) && strings.Contains(s.lead, " that ") {
		limit = inPlace
	}
	s.judge(limit)
	return s
}

var joinsPredicate = newPattern(`\w,? (and|but|or) $`)

func restatementOf(restate restater, p *passage, atom *extract.Atom, condition, consequence string) (restatement, bool) {
	if restate == nil {
		return restatement{}, false
	}
	return restate(p, atom, condition, consequence)
}

// opensSentence reports whether what follows lead takes a capital.
func opensSentence(lead string) bool {
	lead = strings.TrimRight(lead, " ")
	return !strings.HasSuffix(lead, ",") && !strings.HasSuffix(lead, ";") && strings.TrimRightFunc(lead, unicode.IsLetter) == lead
}

func (s *sentence) other(c *clause) *clause {
	if c == s.first {
		return s.second
	}
	return s.first
}

// judge decides what may be done to the sentence beyond replacing its subordinate clause.
func (s *sentence) judge(limit freedom) {
	s.findMood()
	main := s.other(s.subordinate)
	first, second := s.first.parsed, s.second.parsed
	if main.parsed == nil {
		s.subordinate.pinned = s.subordinate.parsed.Quantified()
		s.subordinate.generic = s.subordinate.parsed.Indefinite()
		return
	}
	leans := second.LeansOn(first)
	for _, c := range [...]*clause{s.first, s.second} {
		c.bound = c.parsed.Binds(s.other(c).parsed) || c == s.first && second.Resumes(first)
		c.generic = c.parsed.Indefinite() && (c.bound || !c.parsed.Quantified())
		c.pinned = c.parsed.Quantified() && !c.generic && c.bound
	}
	s.brackets = (first.Tight() || first.Embeddable() && !strings.Contains(s.first.text, ",")) && second.Embeddable() && !strings.Contains(s.second.text, " but ") &&
		!(s.mood == habitual && main.parsed.Hedged()) &&
		!s.subordinate.parsed.Commented() && !first.Elliptical()
	// In "she knows that prices will fall if it rains", the condition may belong to the inner clause.
	attaches := main == s.first && !s.restated && (first.Open() || first.Joined() || !first.Flat() && s.sufficient())
	if limit == inPlace || !first.Tight() || !second.Whole() || attaches {
		s.denies = s.narrow && first.Whole() && second.Whole() && !main.pinned
		return
	}
	switch shares := second.SharesSubject(first); {
	case s.first.unsure || s.first.pinned || second.Elliptical() || !second.Tight():
	case first.Pronoun() != "" && shares:
		s.reorders = first.OnlySubjectRefers() && second.OnlySubjectRefers()
	case first.HasPronoun() || first.Elliptical():
	case !leans:
		s.reorders = true
	case shares && second.OnlySubjectRefers():
		s.reorders, s.noun, s.pronoun = true, first, second
	}
	s.sumsUp = s.first == s.subordinate && second.SumsUp(first)
	s.denies = !main.parsed.Hedged() && !main.pinned && (s.sufficient() || !strings.Contains(main.text, " only "))
	// "If they have time, people read" cannot become "they have time only if people read".
	cataphoric := first.Pronoun() != "" && second.Pronoun() == "" && s.first == s.subordinate && second.Binds(first)
	s.turns = s.denies && !s.narrow && !s.subordinate.parsed.Desires() && !s.subordinate.pinned && !s.subordinate.parsed.Commented() && !cataphoric && !first.Elliptical()
}

func (s *sentence) findMood() {
	main, condition := s.other(s.subordinate), s.subordinate.parsed
	var modal string
	if main.parsed != nil {
		modal = main.parsed.Modal()
	}
	remote := condition.Past() || condition.Modal() == "could" || condition.Modal() == "would"
	if (remote || main.parsed == nil) && strings.Contains(main.text, "would") {
		modal = "would"
	}
	switch goal, prospect := condition.Prospect("can"); {
	case prospect && !remote:
		s.mood = purposive
		s.restateProspect(goal, main)
	case prospect || modal == "would" || remote && (modal == "could" || modal == "might" || main.parsed == nil):
		s.mood = hypothetical
	case strings.Contains(s.connective, "when") || strings.HasSuffix(s.connective, "time"):
		s.mood = habitual
	case (modal == "will" || modal == "shall") && condition.Event():
		s.mood, s.subordinate.future = predictive, true
	}
}

// restateProspect reads "if we are to win, we must train" as "we can win only if we train".
func (s *sentence) restateProspect(goal string, main *clause) {
	if main.parsed == nil || s.connective != "if" {
		return
	}
	means, ok := main.parsed.Requirement()
	parsedGoal, okGoal := phrase.Read(goal)
	parsedMeans, okMeans := phrase.Read(means)
	if ok && okGoal && okMeans {
		s.subordinate.text, s.subordinate.parsed = goal, parsedGoal
		main.text, main.parsed = means, parsedMeans
		s.subordinate, s.mood, s.connective, s.restrictive, s.restated, s.narrow = main, indicative, "only if", true, true, true
	}
}
