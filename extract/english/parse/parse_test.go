package parse

import (
	"fmt"
	"strings"
	"testing"
)

func Example() {
	tree := New("None of the books that she likes have been sold.")
	clause := tree.Clause(Range{0, len(tree.Tokens)})
	subject, _ := tree.NounPhrase(Range{clause.Subject, clause.SubjectEnd})
	fmt.Println(tree.Word(subject.Quantifier.From), tree.Word(subject.Head), tree.Word(clause.Verb), tree.Word(clause.Main))
	// Output: none books have sold
}

func TestTokenize(t *testing.T) {
	for text, want := range map[string]string{
		"He can't, won’t and cannot.":       "he can not , will not and can not .",
		"The family' s 5. 7 or 10, 000 <b>": "the family 's 5.7 or 10,000",
		"i ca n't , it 's frog ’s":          "i can not , it 's frog 's",
		"O'Brien's well-known U.S. trip":    "o'brien 's well-known u . s . trip",
		"“Yes”—they agreed-but later, ___":  `" yes " -- they agreed -- but later , __`,
	} {
		var words []string
		for _, token := range Tokenize(text) {
			if text[token.Start:token.End] != token.Text {
				t.Errorf("%q is not at %d-%d of %q", token.Text, token.Start, token.End, text)
			}
			words = append(words, token.Word)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{ // subject | finite verb | main verb
		"The dog chases cars":                          "The dog|chases|chases",
		"Articles cited in journals are read more":     "Articles cited in journals|are|read",
		"The books that she likes have not been sold":  "The books that she likes|have|sold",
		"In summer, the river never floods":            "the river|floods|floods",
		"If prices rise, demand falls":                 "demand|falls|falls",
		"The reason they left is that the roof leaked": "The reason they left|is|is",
		"Close the door":                               "",
		"Is it raining":                                "",
		"A very old house":                             "",
	} {
		tree := New(text)
		tokens := tree.Tokens
		got := ""
		if c := tree.Clause(Range{0, len(tokens)}); c != nil {
			got = text[tokens[c.Subject].Start:tokens[c.SubjectEnd-1].End] + "|" + tokens[c.Verb].Text + "|" + tokens[c.Main].Text
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
