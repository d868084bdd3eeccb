// Package english splits English text into sentences and tagged tokens, and negates statements.
// Every position is a byte offset into the text that was given, and no character is lost.
package english

import "github.com/logictool/logictool/extract/english/parse"

// A Token is a word, a number or a punctuation mark.
type Token struct {
	Text       string // verbatim
	Tag        string // its part of speech, as a Penn Treebank tag
	Start, End int
}

// Tokens returns the tagged tokens of one sentence.
func Tokens(sentence string) []Token {
	analysed := parse.New(sentence).Tokens
	tokens := make([]Token, len(analysed))
	for i, t := range analysed {
		tokens[i] = Token{Text: t.Text, Tag: t.Tag, Start: t.Start, End: t.End}
	}
	return tokens
}
