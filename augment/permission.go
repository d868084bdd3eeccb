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
	var material []bool
	for i := range p.path {
		atom := &p.path[i]
		if p.sentences[i] == nil && !p.shared(p.search.slots[i].form) && (atom.Category != extract.Fact || len(atom.Connective) == 0) {
			continue // nothing could be done to it
		}
		if material == nil {
			ceiling, askers, material = p.ceiling(), p.askers(), p.material()
		}
		if material[i] || isQuoted(askers, atom, p.text) {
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

// material reports of each sentence whether it is there to be worked on or pointed at, and not read as a claim:
// direct speech, bold type, a blank, code, a row of a table, or the input of an instruction.
func (p *passage) material() []bool {
	marked := make([]bool, len(p.path))
	input := p.inputStart()
	i, end, fenced, bold := 0, 0, false, false
	for line := range strings.Lines(p.text) {
		end += len(line)
		isCode := fenced || strings.HasPrefix(line, "    ") || strings.ContainsAny(line, "|\t`{}\\") || strings.ContainsAny(line[:1], "#/>$")
		fenced = fenced != ((strings.Count(line, "```")+strings.Count(line, "~~~"))%2 == 1)
		for ; i < len(p.path) && p.path[i].Span.Start < end; i++ {
			atom := &p.path[i]
			switches := strings.Count(atom.Sentence, "b>") + strings.Count(atom.Sentence, "**")
			hasMarks := bold || switches > 0 || strings.ContainsAny(atom.Sentence, "<_")
			marked[i], bold = atom.Quoted || isCode || hasMarks || atom.Body.Start > input, bold != (switches%2 == 1)
		}
	}
	return marked
}

// inputStart returns where a colon brings in the input of an instruction, or else the end. A heading such as "Task:" brings in none.
func (p *passage) inputStart() int {
	at := 0
	for label := range strings.SplitSeq(p.text, ":") {
		if at += len(label); p.instruction != "" && !p.tables.has(label, "heading") {
			break
		}
		at += len(":")
	}
	return at
}
