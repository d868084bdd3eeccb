package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/extract"
)

// An asker is a question or an option, which may quote the context.
type asker struct {
	words    string   // spaced
	quoted   []string // likewise, what it has in quotation marks
	question bool
}

// quotationMarks gives every kind of quotation mark one spelling. A single one counts only at the edge of a word.
var quotationMarks = strings.NewReplacer("“", `"`, "”", `"`, " '", `"`, " ‘", `"`, "' ", `"`, "’ ", `"`)

func (p *passage) askers() []asker {
	var askers []asker
	for _, q := range p.questions {
		for i, text := range slices.Concat([]string{q.Text}, q.Options) {
			if text == p.text {
				continue
			}
			a := asker{words: spaced(text), question: i == 0}
			if pieces := strings.Split(quotationMarks.Replace(text), `"`); len(pieces) > 1 {
				for _, piece := range pieces[1:] {
					a.quoted = append(a.quoted, spaced(piece))
				}
			}
			askers = append(askers, a)
		}
	}
	return askers
}

// isQuoted reports whether a question or an option quotes the sentence of atom:
// in quotation marks, or as a whole, or for a run of words.
func isQuoted(askers []asker, atom *extract.Atom, text string) bool {
	const (
		run      = 7 // words that a question has from the text; an option often repeats a clause without pointing to it
		shortest = 3 // words in quotation marks that are more than a term
	)
	body := spaced(text[atom.Body.Start:atom.Body.End])
	words := strings.Fields(body)
	isPart := func(quoted string) bool {
		return strings.Count(quoted, " ") > shortest && strings.Contains(body, quoted)
	}
	for _, a := range askers {
		if strings.Contains(a.words, body) || slices.ContainsFunc(a.quoted, isPart) {
			return true
		}
		for i := 0; a.question && i+run <= len(words); i++ {
			if strings.Contains(a.words, " "+strings.Join(words[i:i+run], " ")+" ") {
				return true
			}
		}
	}
	return false
}
