package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A synonymy is a set of connectives that can take one another's place in a sentence.
type synonymy struct {
	category extract.Category
	from, to []string
	clauses  bool                                                // they join two clauses
	fits     func(before, after string, atom *extract.Atom) bool // given the text on each side
}

var synonymies = []synonymy{
	{extract.Fact, []string{"therefore", "ttherefore", "thus", "hence", "consequently"}, []string{"therefore", "thus", "hence", "consequently"}, false, opensWithComma},
	{extract.Fact, []string{"as a result", "as a consequence"}, []string{"as a result", "as a consequence", "consequently"}, false, opensWithComma},
	{extract.SA, []string{"if"}, []string{"provided that"}, true, opensCondition},
	{extract.SA, []string{"if"}, []string{"in the event that"}, true, opensPrediction},
	{extract.SA, []string{"provided that", "as long as", "so long as"}, []string{"as long as", "so long as"}, true, nil},
	{extract.SA, []string{"whenever", "every time", "each time"}, []string{"whenever", "every time"}, true, nil},
	{extract.NA, []string{"only if"}, []string{"only on condition that"}, true, nil},
	{extract.Cause, []string{"because", "since", "given that"}, []string{"because", "since"}, true, setsOffReason},
	{extract.Cause, []string{"because", "since"}, []string{"given that"}, true, grantsReason},
	{extract.Cause, []string{"because of", "owing to", "on account of", "due to"}, []string{"because of", "owing to", "on account of"}, false, isAdverbial},
	{extract.Cause, []string{"leads to", "results in"}, []string{"leads to", "results in"}, false, takesNoun},
	{extract.Cause, []string{"led to", "resulted in"}, []string{"led to", "resulted in"}, false, takesNoun},
}

// hasSynonyms reports whether the connective of atom is in any synonymy.
func hasSynonyms(text string, atom *extract.Atom) bool {
	if len(atom.Connective) == 0 {
		return false
	}
	words := strings.ToLower(text[atom.Connective[0].Start:atom.Connective[0].End])
	return slices.ContainsFunc(synonymies, func(s synonymy) bool { return s.category == atom.Category && slices.Contains(s.from, words) })
}

// synonyms returns the sentence of an atom with other words for its connective.
func (p *passage) synonyms(atom *extract.Atom) []draft {
	if len(atom.Connective) == 0 {
		return nil
	}
	at := atom.Connective[0]
	before, words, after := p.text[atom.Span.Start:at.Start], p.text[at.Start:at.End], p.text[at.End:atom.Span.End]
	lower := strings.ToLower(words)
	var drafts []draft
	for _, s := range synonymies {
		if s.category != atom.Category || !slices.Contains(s.from, lower) || s.clauses && !p.joinsClauses(atom) || s.fits != nil && !s.fits(before, after, atom) {
			continue
		}
		for _, synonym := range s.to {
			if strings.HasSuffix(lower, synonym) { // also ReClor's "Ttherefore"
				continue
			}
			if words != lower {
				synonym = phrase.Capitalize(synonym)
			}
			last := atom.Args[len(atom.Args)-1]
			drafts = append(drafts, draft{text: before + synonym + after, conditionFirst: atom.Args[0].Span.Start < last.Span.Start})
		}
	}
	if atom.Category == extract.Fact && len(drafts) > 1 { // one is enough, of words that carry no logic
		return []draft{drafts[p.rng.IntN(len(drafts))]}
	}
	return drafts
}

func opensWithComma(before, after string, _ *extract.Atom) bool {
	return opensSentence(before) && strings.HasPrefix(after, ",")
}

// unreal finds the conditions that "provided that" does not suit.
var unreal = newPattern(`\b(would|could|might|may|should|must|nothing|result|desire|were|had|is to|are to|wants?|not|cannot|no|whether|any\w*|ever|then)\b|n['’] ?t\b`)

func opensCondition(_, after string, atom *extract.Atom) bool {
	return atom.Connective[0].Start == atom.Body.Start && atom.Args[1].Clause && strings.Count(atom.Args[0].Text, " ") > 1 && !strings.Contains(atom.Args[0].Text, ",") &&
		!unreal.matches(after) && !interrupted(after)
}

func opensPrediction(before, after string, atom *extract.Atom) bool {
	return opensCondition(before, after, atom) && strings.Contains(atom.Args[1].Text, " will ")
}

// interrupted reports whether something comes between a connective and its clause.
func interrupted(after string) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(after, " "), " ")
	return slices.Contains([]string{",", "as", "because", "since", "if", "when", "although", "while", "that", "even", "to", "according"}, first)
}

// setsOffReason excludes "she did not leave because it rained", which "since" would turn round.
func setsOffReason(before, after string, atom *extract.Atom) bool {
	return (atom.Connective[0].Start == atom.Body.Start || strings.HasSuffix(before, ", ")) && !interrupted(after)
}

// grantsReason excludes a reason that is only someone's claim, which "given that" would grant.
func grantsReason(before, after string, atom *extract.Atom) bool {
	return setsOffReason(before, after, atom) && !atom.Reported && !strings.Contains(before, " that ")
}

var predicative = newPattern(`(?i)\b(is|are|was|were|be|been|being|not|no|never|only|just|part|\w+ly)\b|n['’] ?t\b`)

// isAdverbial excludes "the delay is due to fog", "a delay due to fog", and a reason that a negation or "mainly" picks out.
func isAdverbial(before, _ string, atom *extract.Atom) bool {
	return atom.Connective[0].Start == atom.Body.Start ||
		atom.Args[1].Clause && !predicative.matches(before) && (atom.Symbol != "DueTo" || strings.HasSuffix(before, ", "))
}

var nounPhrase = newPattern(`^ (an?|more|less|fewer|higher|lower|greater|increased|reduced) `)

func takesNoun(_, after string, _ *extract.Atom) bool { return nounPhrase.matches(after) }
