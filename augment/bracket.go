package augment

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

var (
	// frequency finds the words that count cases, and so cannot stand under "never".
	frequency = newPattern(`\b(often|sometimes|frequently|occasionally|rarely|seldom|never|always|commonly|typically|generally|usually|normally|ordinarily|` +
		`average|percentages?|cases|instances|nevertheless|for example|for instance|however|t?therefore|thus|hence|thereby|other hand|in fact|it is because|[Ii] think)\b`)

	// linker finds the word between two clauses that ties their sentence to the one before.
	linker = newPattern(`^(however|t?therefore|for example|for instance|on the other hand), `)

	// wanders finds a condition with an aside or a second half, which "without" could attach to.
	wanders = newPattern(`\b(as a result|instead|finally|but|because|although|while|when|if|so)\b|\w-(about|such|for|that|which)\b|, (as|say|which|who|\w+ing) `)

	// reopens finds where a main clause may give way to a statement that does not hang on the condition.
	reopens = newPattern(`^(then|so|and|but|without)\b|[:;]|--|-then |, (and|but|so|or|yet|since|because|for|though|although|whereas|while|even|assuming|as) `)
)

// bracket writes "when A, B" as "it is never the case that A without it also being the case that B". It takes the sentences
// with a leading condition that [sentence.bracketed] does not: those with a hedge, a linking word or "once".
func (p *passage) bracket(atom *extract.Atom) (draft, bool) {
	at, condition, consequence := atom.Connective[0], atom.Args[0], atom.Args[1]
	word, lead := strings.ToLower(p.text[at.Start:at.End]), p.text[atom.Span.Start:at.Start]
	if word != "if" && word != "when" && word != "whenever" && word != "once" || atom.Category != extract.SA || consequenceFirst(atom) || condition.Span.Start != at.End+1 ||
		!atom.Exact && word != "once" || strings.HasSuffix(lead, "that, ") || !opensMain.matches(p.text[condition.Span.End:consequence.Span.Start]) || !p.standsAlone(atom, at.Start, consequence.Span.End) ||
		aside.matches(condition.Text) || reduced.matches(condition.Text) || paired(atom.Sentence) {
		return draft{}, false
	}
	main, link := consequence.Text, ""
	if opensSentence(lead) {
		link = linker().FindString(main)
		main = main[len(link):]
	}
	opening := "it is never the case that "
	if word == "if" {
		opening = "it cannot be the case that "
	}
	c, okCondition := phrase.Read(condition.Text)
	m, okMain := phrase.Read(main)
	if !okCondition || !okMain || !condition.Clause || !c.Embeddable() || strings.Contains(condition.Text, ",") && !c.Tight() || m.SumsUp(c) ||
		wanders.matches(condition.Text) || c.Negative() || c.Elliptical() || c.Commented() || c.Desires() || c.Perfect() && word == "when" ||
		frequency.matches(main) || reopens.matches(main) || strings.Contains(condition.Text+main, " without ") || m.Past() || m.Modal() == "may" || m.Modal() == "might" {
		return draft{}, false
	}
	if _, prospect := c.Prospect("can"); prospect {
		return draft{}, false
	}
	remote := m.Modal() == "would" || m.Modal() == "could"
	switch {
	case word == "if" && remote && c.Past() && !c.Perfect():
		opening = "it could not be the case that "
	case remote || c.Past() || c.Modal() != "" && c.Modal() != "can", word != "if" && word != "whenever" && m.Modal() == "will": // "once it has moved, it will grow" says that it will move
		return draft{}, false
	}
	words := link + opening + condition.Text + " without it also being the case that " + main
	return draft{text: p.replaced(atom, at.Start, consequence.Span.End, words)}, true
}
