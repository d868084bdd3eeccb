package parse

import "github.com/logictool/logictool/extract/english/word"

// A NounPhrase locates the parts of a phrase such as "none of the new students who live here".
type NounPhrase struct {
	Range
	Quantifier  Range // "none of"; it is empty if there is none, and holds the head in "everyone"
	Core        Range // "the new students"
	Head        int   // "students"
	Relative    int   // the "who", "that" or "which" that follows the core, or -1
	Conjunction int   // the "and", "or" or "nor" that joins two phrases, or -1
}

// amounts are the nouns that make a quantifier with "of".
var amounts = word.NewSet("number numbers lot lots couple handful proportion portion share majority minority percent % percentage one")

const quantifying = word.Quantifier | word.Indefinite | word.Negative | word.Polarity | word.Focus | word.Comparative | word.Adverse

// NounPhrase reads all of r as a noun phrase: a quantifier, a core that ends in its head,
// and then any phrases and clauses that modify it. It fails on anything else.
func (t *Tree) NounPhrase(r Range) (NounPhrase, bool) {
	n := NounPhrase{Range: r, Quantifier: t.quantifier(r), Relative: -1, Conjunction: -1}
	n.Core = Range{n.Quantifier.To, t.coreEnd(Range{n.Quantifier.To, r.To})}
	n.Head = n.Core.To - 1
	if n.Head < r.From {
		return n, false
	}
	if amounts[t.Word(n.Head)] && t.Word(n.Head+1) == "of" && !t.Has(r.From, "the", t.Word(n.Head)) || t.Has(n.Head, "majority", "of") {
		n.Quantifier.To = n.Head + 2
		n.Core = Range{n.Quantifier.To, t.coreEnd(Range{n.Quantifier.To, r.To})}
		n.Head = n.Core.To - 1
	}
	for i := n.Core.From + 1; i < r.To && n.Conjunction < 0; i++ {
		joinsAdjectives := t.Tag(i-1) == "JJ" && t.Tag(i+1) == "JJ"
		beginsPhrase := t.Tag(i+1) == "DT" || t.Tag(i+1) == "PRP$"
		if t.Tag(i) == "CC" && !joinsAdjectives && (i < n.Core.To || beginsPhrase) {
			n.Conjunction = i
		}
	}
	next := n.Core.To
	if w := t.Word(next); next < r.To && (w == "who" || w == "that" || w == "which") {
		n.Relative = next
	}
	head := &t.Tokens[n.Head]
	isHead := head.isNominal() || head.Tag == "VBG" || head.Word == "there" || n.Core.Len() == 0
	return n, isHead && (next == r.To || t.modifies(next, r.To))
}

// quantifier returns the words such as "not all", "at least two" or "none of" that begin r.
func (t *Tree) quantifier(r Range) Range {
	end := r.From
	for end < r.To {
		isNumber := t.Tag(end) == "CD" && (t.Word(end) != "one" || end > r.From && t.Word(end-1) != "no")
		isBound := t.Has(end, "at", "least") || t.Has(end, "at", "most") || t.Has(end, "a", "few")
		if word.RoleOf(t.Word(end))&quantifying == 0 && !isNumber && !isBound {
			break
		}
		end++
	}
	if end > r.From && end < r.To && t.Word(end) == "of" {
		end++
	}
	return Range{r.From, end}
}

// coreEnd returns the end of the determiners, adjectives and nouns that begin r.
func (t *Tree) coreEnd(r Range) int {
	for i := r.From; i < r.To; i++ {
		token := &t.Tokens[i]
		afterNoun := i > r.From && t.Tokens[i-1].isNominal() && t.Tag(i-1) != "CD"
		switch token.Tag {
		case "CC", "POS", "$", "CD", "EX":
		case "DT", "PRP$", "PRP":
			if afterNoun {
				return i
			}
		case "JJ", "JJR", "JJS", "VBN", "VBG", "RB", "RBS", "RBR":
			if afterNoun && (t.Tag(i-1) == "NNS" || token.Tag != "JJ" || t.Tag(i+1) != "NN" && t.Tag(i+1) != "NNS") {
				return i
			}
		default:
			if alone := r.Len() == 1 || token.Word == "that" && r.Len() == 2; !token.IsNoun() && !(i == r.From && alone) {
				return i
			}
		}
	}
	return r.To
}

// modifies reports whether a phrase or clause that says more of a noun can begin at token i, and be over by end.
func (t *Tree) modifies(i, end int) bool {
	switch t.Tag(i) {
	case "IN", "TO", "VBN", "VBG", "WP", "WP$", "WDT", "JJ", "RB":
		return true
	}
	opensClause := word.ClassOf(t.Word(i))&word.Nominative != 0 && i+1 < end // "the books they read"
	return t.Word(i) == "that" || t.Word(i) == "where" || opensClause
}

// IsPlural reports whether the words of n are plural.
func (t *Tree) IsPlural(n NounPhrase) bool {
	head := &t.Tokens[n.Head]
	_, spelt := word.Singular(head.Word)
	switch {
	case t.Word(n.Conjunction) == "and", head.class&word.TakesPlural != 0:
		return true
	case head.Tag == "NNP":
		return spelt && n.Head == 0 && IsCommon(head.Word)
	}
	return spelt && head.Tag != "PRP"
}
