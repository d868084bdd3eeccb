package phrase

import (
	"github.com/logictool/logictool/extract/english/word"
)

// Tight reports whether all of s falls under a connective or a denial put before it.
// A supplement (", which is sad") or an adverbial clause ("because it rains") need not.
func (s *Statement) Tight() bool { return s.holdsTogether(false) }

// Whole is like Tight, but allows a supplement that only describes: ", which is sad", ", causing delays".
func (s *Statement) Whole() bool { return s.holdsTogether(true) }

func (s *Statement) holdsTogether(supplements bool) bool {
	c := s.clause
	for i := range s.tokens {
		switch t := &s.tokens[i]; {
		case t.Tag == ":" || t.Tag == "." && i+1 < len(s.tokens) && !s.abbreviation(i),
			adverbials[t.Word], t.Word == "so" && (s.word(i+1) == "that" && (!supplements || s.word(i-1) == ",") || s.phraseAt(i+1, "long", "as")),
			s.phraseAt(i, "as", "long", "as"), s.phraseAt(i, "and", "that") && len(c.Inner) > 0 && c.Inner[0] >= i, s.phraseAt(i, "so", "as"), s.phraseAt(i, "due", "to"), s.phraseAt(i, "provided", "that"):
			return false
		case t.Word == "," && (i >= c.Subject && i < c.SubjectEnd && !s.inList(i) && s.word(c.SubjectEnd) != "," || i >= c.SubjectEnd && !s.inList(i) && !(supplements && s.describes(i+1)) || i < c.Subject):
			return false
		}
	}
	return true
}

// describes reports whether a supplement that says more of the words before it begins at i.
func (s *Statement) describes(i int) bool {
	return s.word(i) == "which" || s.word(i) == "who" || s.word(i) == "thereby" || s.tag(i) == "VBG" && s.word(i) != "according" && s.word(i) != "assuming" ||
		s.phraseAt(i, "such", "as") || s.phraseAt(i, "rather", "than") || s.word(i) == "without"
}

// Embeddable reports whether s can end a sentence after "that": it has no second half, and no word that links it to the text.
func (s *Statement) Embeddable() bool {
	for i := range s.tokens {
		if s.tag(i) == ":" || s.word(i) == "," && (i < s.clause.Subject || s.tag(i+1) == "CC" && !s.inList(i) || linkers[s.word(i+1)]) || linkers[s.word(i)] && i <= s.clause.Main+1 {
			return false
		}
	}
	return true
}

// abbreviation reports whether the full stop at i ends one, as in "Dr." and "U.S.".
func (s *Statement) abbreviation(i int) bool {
	return i > 0 && len(s.tokens[i-1].Text) <= 4 && s.tokens[i-1].Text != s.tokens[i-1].Word
}

// inList reports whether the comma at i parts short items: "salt, oil, and rice", "a cool, dry room".
func (s *Statement) inList(i int) bool {
	if i == s.clause.SubjectEnd { // it closes an apposition
		return s.find(s.clause.Subject, i, comma) >= 0 && i+1 == s.clause.Verb
	}
	if s.tag(i-1) == "JJ" && s.tag(i+1) == "JJ" {
		return true
	}
	const longestItem = 3
	if s.tag(i+1) == "CC" {
		return s.find(max(i-longestItem-1, 0), i, comma) >= 0 && !s.clause.Compound
	}
	for j := i + 1; j < min(len(s.tokens), i+longestItem+2); j++ {
		switch t := &s.tokens[j]; {
		case t.Tag == "CC" || t.Tag == ",":
			return j > i+1 && (t.Tag == "CC" || s.inList(j))
		case !t.IsNoun() && t.Tag != "JJ" && t.Tag != "DT" && t.Tag != "CD":
			return false
		}
	}
	return false
}

// Open reports whether s ends in something that a following "if" or "unless"
// could attach to: "she knows that prices will fall", "she plans to sell".
func (s *Statement) Open() bool {
	c := s.clause
	for _, i := range c.Inner {
		if i > c.Verb && !(s.tokens[i-1].IsNoun() && (s.tokens[i+1].IsVerb() || s.word(i) != "that")) && !comparing[s.word(i)] {
			return true
		}
	}
	for i := c.Main; i < len(s.tokens)-1; i++ {
		base, _ := word.Verb(s.word(i))
		if (attitudes[base] || attitudes[s.word(i)]) && s.find(i+1, min(i+5, len(s.tokens)), to) >= 0 {
			return true
		}
	}
	return false
}

// Hedged reports whether s holds only as a rule or as a guess, or comments on its own place in the text.
// Such a word belongs to a conditional as a whole: "if it rains, we probably stay".
func (s *Statement) Hedged() bool {
	c := s.clause
	base, _ := word.Verb(s.word(c.Main))
	opines := (s.word(c.Subject) == "i" || s.word(c.Subject) == "we" && c.Main == c.Verb) && opinions[base] || c.Main == c.Verb && !s.Flat() && pledges[base]
	return s.Modal() == "may" || s.Modal() == "might" || s.Commented() || opines || s.find(c.SubjectEnd, min(c.Main+4, len(s.tokens)), likelihoods) >= 0
}

// Commented reports whether s has a word such as "therefore" or "probably".
func (s *Statement) Commented() bool {
	c := s.clause
	return s.find(0, c.Subject, comments) >= 0 || s.find(c.SubjectEnd, s.predicateEnd(), comments) >= 0 || s.phraseAt(len(s.tokens)-3, "as", "a", "result")
}

// Dependent reports whether s has a word such as "ever" that lives on an "if" or a "not" outside s.
func (s *Statement) Dependent() bool {
	return !s.Negative() && s.find(0, len(s.tokens), polarityItems) >= 0
}
