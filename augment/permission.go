package augment

import (
	"slices"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/parse"
	"github.com/logictool/logictool/extract/english/word"
)

// A permission is how much may be done to a sentence, given what stands around it. Each includes those before it.
type permission uint8

const (
	verbatim   permission = iota
	synonymous            // its connective may give way to one that means the same
	inPlace               // its clauses may be denied, under another connective
	rearranged            // any equivalent sentence may take its place
	chained               // it may be a premise of Eq. 4 and 5
	removable             // it may go, if the other sentences imply it
)

// permit returns the permission of each sentence.
func (p *passage) permit() []permission {
	permissions := make([]permission, len(p.path))
	var ceiling permission
	var askers []asker
	surveyed := false
	for i := range p.path {
		atom := &p.path[i]
		if p.sentences[i] == nil && !p.shared(p.search.slots[i].form) && (atom.Category != extract.Fact || len(atom.Connective) == 0) {
			continue // nothing could be done to it
		}
		if !surveyed {
			ceiling, askers, surveyed = p.ceiling(), p.askers(), true
		}
		if p.isMaterial(atom) || isQuoted(askers, atom, p.text) {
			continue
		}
		permissions[i] = ceiling
		leaning := word.Pronoun | word.Pointer
		if s := p.sentences[i]; s != nil {
			permissions[i] = min(ceiling, s.limit)
			if s.form.kind == "more" { // a "this" means the same after a comparison is reversed
				leaning = word.Pronoun
			}
		}
		if i+1 < len(p.path) {
			permissions[i] = min(permissions[i], p.leftBy(p.path[i+1].Tree, leaning))
		}
	}
	return permissions
}

// ceiling returns the most that the sample allows for any sentence.
func (p *passage) ceiling() permission {
	requests := p.requests()
	hasOptions := slices.ContainsFunc(p.questions, func(q dataset.Question) bool { return len(q.Options) > 0 })
	if !hasOptions && p.tables.has(requests, "form", "code", "wording") {
		return verbatim
	}
	concludes := slices.ContainsFunc(p.path, func(atom extract.Atom) bool { return atom.Conclusion })
	switch {
	case p.instruction != "" && concludes: // what is asked of an argument may be about its form
		return synonymous
	case p.instruction != "":
		return rearranged
	case p.options.Logic == Paper:
		return removable
	}
	ceiling := removable
	if p.isConversation() {
		ceiling = inPlace
	}
	for _, q := range p.questions {
		if q.Text == "" || q.Text == p.text { // the text holds both passage and question
			q.Text = requests
		}
		switch argument := p.tables.has(q.Text, "argument"); {
		case p.tables.has(q.Text, "form"):
			return synonymous
		case argument && !concludes, p.tables.has(q.Text, "counting"), p.tables.has(p.text, "puzzle"): // any sentence may be the conclusion
			ceiling = min(ceiling, rearranged)
		case argument:
			ceiling = min(ceiling, chained)
		}
	}
	return ceiling
}

// requests returns what the text itself asks: all of an instruction, and otherwise its questions and commands.
func (p *passage) requests() string {
	if p.instruction != "" {
		return p.instruction
	}
	var requests []string
	for _, atom := range p.path {
		tree := atom.Tree
		_, forms := word.Verb(tree.Word(0))
		opensWithVerb := forms&(word.Base|word.Guessed) == word.Base && (tree.Tag(1) == "DT" || tree.Clause(tree.Parts[0]) == nil)
		if opensWithVerb || tree.Word(0) == "please" || tree.Word(len(tree.Tokens)-1) == "?" {
			requests = append(requests, atom.Sentence)
		}
	}
	return strings.Join(requests, " ")
}

// chainsForward reports whether the sample's labels come from forward chaining. A statement can then be
// "unknown" although contraposition proves it, so a variant has to keep the direction of every rule.
func (p *passage) chainsForward() bool {
	asked := p.requests()
	for _, q := range p.questions {
		asked += " " + q.Text + " " + strings.Join(q.Options, " ")
	}
	return p.tables.has(asked, "open_world")
}

// isConversation reports whether the text is everyday talk, where "if" more often makes an offer than states a rule.
func (p *passage) isConversation() bool {
	const manyTurns = 4
	turns, speaker := 0, ""
	for _, atom := range p.path {
		if atom.Speaker != speaker {
			turns, speaker = turns+1, atom.Speaker
			if slices.Contains([]string{"m", "w", "f", "man", "woman"}, strings.ToLower(speaker)) {
				return true
			}
		}
	}
	return turns >= manyTurns && strings.Contains(p.text, "\n") && strings.Contains(p.text, "?")
}

// leftBy returns the permission that a sentence leaves to the one before it, on which its opening may lean by words of the given roles.
func (p *passage) leftBy(next *parse.Tree, leaning word.Role) permission {
	const length = 6
	opening := parse.Range{To: min(next.Opener.To+length, len(next.Tokens))}
	if comma := next.Find(opening, ","); next.Word(0) == "if" && comma > 0 {
		opening.To = comma // a pronoun after the condition most likely looks back to that
	}
	if p.tables.has(wordsOf(next, opening), "other_case") {
		return synonymous
	}
	switch opening.From = next.Opener.To; {
	case next.Word(0) == "if" && next.Role(1) == word.Indefinite:
	case next.Word(opening.From) == "it" && next.Find(opening, "that") >= 0: // "it follows that"
	case next.Roles(opening)&leaning != 0:
		return inPlace
	}
	return removable
}

// isMaterial reports whether a sentence is there to be worked on or pointed at, and not read as a claim:
// direct speech, bold type, a blank, code, a row of a table, or the input of an instruction.
func (p *passage) isMaterial(atom *extract.Atom) bool {
	before, after := p.text[:atom.Span.Start], p.text[atom.Span.Start:]
	rest, _, _ := strings.Cut(after, "\n")
	line := p.text[strings.LastIndexByte(before, '\n')+1 : atom.Span.Start+len(rest)]
	fenced := (strings.Count(before, "```")+strings.Count(before, "~~~"))%2 == 1
	isCode := fenced || strings.HasPrefix(line, "    ") || strings.ContainsAny(line, "|\t`{}\\") || strings.IndexAny(line, "#/>$") == 0
	inBold := strings.LastIndex(before, "<b>") > strings.LastIndex(before, "</b>") || strings.Count(before, "**")%2 == 1
	isMarked := inBold || strings.ContainsAny(atom.Sentence, "<_") || strings.Contains(atom.Sentence, "**")
	return atom.Quoted || isCode || isMarked || p.instruction != "" && p.isInput(atom)
}

// isInput reports whether a colon before the sentence brings it in, other than that of a heading such as "Task:".
func (p *passage) isInput(atom *extract.Atom) bool {
	labels := strings.Split(p.text[:atom.Body.Start], ":")
	return slices.ContainsFunc(labels[:len(labels)-1], func(label string) bool { return !p.tables.has(label, "heading") })
}
