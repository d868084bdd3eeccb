package phrase

import (
	"strings"

	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A Way is a way to put a comparison.
type Way string

// The ways, for "taller".
const (
	Same     Way = "same"     // taller than
	Opposite Way = "opposite" // shorter than
	NotAs    Way = "not as"   // not as tall as
)

// Say returns the comparison with thing 0 or thing 1 first.
func (c Comparison) Say(first int, way Way) (string, bool) {
	src, s := c.statement.source, c.statement
	comparative, than, ok := src.Word(c.at), "than", true
	switch way {
	case Opposite:
		comparative = c.opposite()
		ok = comparative != ""
	case NotAs:
		positive := word.Positive(comparative)
		isBare := s.Verb == "be" && s.Subject.Head != "there" && s.Modal == "" && c.at == s.rest.From && len(s.adverbs) == 0
		ok = isBare && (positive != "" || comparative == "more") && !lowEnds[comparative] && comparative != "greater"
		comparative, than, s.not = join("as", positive), "as", true
	}
	if article := c.at - 1; src.Word(article) == "a" || src.Word(article) == "an" {
		s = s.edit(article, word.Article(comparative))
	}
	s = s.edit(c.at, comparative)
	s.rest.To = c.scale.To
	if c.earlier.Len() > 0 {
		return c.sayEarlier(s, first, than), ok
	}
	if c.oblique {
		return join(s.String(), c.phrases[first], than, c.phrases[1-first]), ok
	}
	return join(s.WithSubject(c.subjects[first]).String(), than, c.standard(1-first), src.words(c.tail, nil)), ok
}

// sayEarlier returns s, which ends before "than", of the present or of the earlier time, and then the other time.
func (c Comparison) sayEarlier(s Statement, first int, than string) string {
	src := s.source
	if first == 0 {
		return join(s.String(), than, src.words(parse.Range{From: c.than + 1, To: c.earlier.To}, nil))
	}
	echo := s.echo(s.Subject)
	s.Tense = word.Past
	return join(s.String(), src.words(c.earlier, nil), than, src.Word(c.than+1), echo, "now")
}

// opposite returns the other end of the scale, or "".
func (c Comparison) opposite() string {
	src := c.statement.source
	comparative, next := src.Word(c.at), src.Tag(c.at+1)
	subject := c.statement.Subject
	describes := c.statement.Verb == "be" && subject.Head != "there"
	measure, _ := word.Singular(subject.Head)
	switch {
	case describes && comparative == "greater" && measures[measure]:
		return "lower"
	case describes && comparative == "less" && c.scale.Len() == 0:
		return "greater"
	case describes && comparative == "older" && c.scale.Len() == 0 && (subject.Name || subject.isPerson()):
		return "younger"
	case comparative == "fewer":
		return "more"
	case comparative == "cheaper":
		return "more expensive"
	case comparative == "less" && word.ComparativeOf(src.Word(c.at+1)) != "", comparative == "longer" && c.statement.Verb != "be":
		return "" // "more wealthy", "takes shorter"
	case strings.HasPrefix(src.Word(c.at+1), "well"), src.Word(c.at+1) == "slowly":
		return "" // "more well-fed", "less slowly"
	case comparative != "more" || describes || next == "RB" && src.Word(c.at+1) != "long":
		return word.Opposite(comparative)
	case next == "NNS" || next == "NN" && src.Tag(c.at+2) == "NNS":
		return "fewer"
	case next == "JJ" || next == "RB":
		return "" // "more old cars" may count the cars or grade their age
	}
	return "less"
}

// standard returns thing i as it follows "than", with its auxiliary where that is needed to show that it is a subject.
func (c Comparison) standard(i int) string {
	s := c.statement
	if isClear := c.object.Len() == 0 && (c.scale.Len() == 0 || c.scale.Len() == 1 && s.Verb == "be"); !c.echo || isClear {
		return c.phrases[i]
	}
	echo := s.echo(c.subjects[i])
	const short = 4 // words, after which a reader has lost the thread
	if c.subjects[i].Len() > short || c.elliptical {
		return join(echo, c.phrases[i])
	}
	return join(c.phrases[i], echo)
}

// echo returns the auxiliary that repeats the verb of s for a subject.
func (s Statement) echo(subject Noun) string {
	echo := Statement{source: s.source, Subject: subject, Modal: s.Modal, Tense: s.Tense}
	if echo.auxiliary = s.auxiliary && s.Modal == ""; echo.auxiliary {
		echo.first = s.first
	}
	return echo.Predicate()
}
