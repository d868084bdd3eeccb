package augment

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// markPremises tells the search which atoms Eq. 4 and 5 may use, and where the text can lose or gain a sentence.
func (p *passage) markPremises() {
	sound := p.options.Logic == Sound
	type voice struct {
		scope   int
		subject string // "someone" in rules about anyone, which chain only with each other
	}
	scopes := map[voice]int{}
	for i := range p.search.slots {
		sl, atom := &p.search.slots[i], &p.path[i]
		sl.conclusion = sound && atom.Conclusion
		if p.freedoms[i] < chained || sl.conclusion || !p.shared(sl.form) || atom.Quoted || atom.Reported && sound {
			continue
		}
		clauses := p.standalone(i)
		if clauses == nil {
			continue
		}
		v := voice{scope: atom.Scope}
		if !sound {
			v.scope = 0
		}
		if s := p.sentences[i]; clauses[0].generic && s != nil && s.noun != nil {
			v.subject = strings.ToLower(s.noun.Subject())
		}
		if _, ok := scopes[v]; !ok {
			scopes[v] = len(scopes)
		}
		sl.premise, sl.scope = true, scopes[v]
		sl.anchor = strings.HasSuffix(atom.Sentence, ".")
		sl.droppable = p.freedoms[i] == removable && i > 0 && atom.Body.Start == atom.Span.Start && atom.Body.End >= atom.Span.End-1 && p.path[i-1].Scope == atom.Scope &&
			strings.Trim(p.text[p.path[i-1].Span.End:atom.Span.Start], " ") == ""
	}
}

// standalone returns the clauses of atom i, in the order of its arguments, as they can stand in a
// new sentence. It returns nil unless each means the same anywhere: "he passes" does not.
func (p *passage) standalone(i int) []*clause {
	atom := &p.path[i]
	if atom.Category == extract.Fact {
		arg := atom.Args[0]
		c := &clause{text: arg.Text, says: p.search.slots[i].form.a}
		if arg.Span.Start == atom.Body.Start && opensSentence(p.text[atom.Span.Start:arg.Span.Start]) {
			c.text, _ = phrase.Uncapitalize(arg.Text, p.text)
		}
		parsed, ok := phrase.Read(c.text)
		if !ok || arg.Denied || !parsed.Closed() || parsed.Hedged() || parsed.Indefinite() && !parsed.Quantified() || strings.Contains(atom.Sentence, "?") {
			return nil
		}
		c.parsed, c.unsure = parsed, true // only its truth is used, never its words
		return []*clause{c}
	}
	s := p.sentence(i)
	if s == nil || !s.turns || !s.reorders || s.mood == hypothetical || s.mood == purposive || s.restated || !s.first.parsed.Closed() {
		return nil
	}
	second := *s.second
	switch {
	case s.noun != nil && s.first.generic:
		second.generic = true
	case s.noun != nil:
		text, ok := second.parsed.Rewrite(phrase.Change{Subject: s.noun})
		if second.text = text; ok {
			second.parsed, ok = phrase.Read(text)
		}
		if !ok {
			return nil
		}
	case !second.parsed.Closed() || s.first.generic || second.generic:
		return nil
	}
	if s.subordinate == s.first {
		return []*clause{s.first, &second}
	}
	return []*clause{&second, s.first}
}

// derived returns sentences for an atom that follows from the premises in the scope of a slot.
func (p *passage) derived(f form, at int) []draft {
	main, source := p.clauseFor(f.literals()[len(f.literals())-1], at, true)
	if main == nil {
		return nil
	}
	s := &sentence{tail: ".", capital: phrase.Capitalize(p.path[at].Sentence) == p.path[at].Sentence, connective: "because"}
	if f.category == extract.Fact {
		if text, wrapped, ok := (use{sentence: s}).say(main, main.says != f.a, true, true); ok && !wrapped && !main.generic {
			return []draft{s.finish(text, false, false)}
		}
		return nil
	}
	condition, _ := p.clauseFor(f.a, at, false)
	if condition == nil {
		return nil
	}
	s.first, s.second, s.subordinate = condition, main, condition
	s.reorders, s.denies, s.turns, s.restrictive = true, true, true, true
	if main.generic {
		s.noun, s.pronoun = source.noun, source.pronoun
	}
	var drafts []draft
	for _, d := range s.write(f) {
		if !d.clumsy {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// clauseFor returns a clause for the variable of l from a premise in the scope of a slot, and its sentence.
// It prefers one that was a main clause if main is set, and otherwise one that was not, for the sake of its tense.
func (p *passage) clauseFor(l literal, at int, main bool) (found *clause, source *sentence) {
	for i, sl := range p.search.slots {
		j := sl.form.position(l)
		if !sl.premise || sl.scope != p.search.slots[at].scope || j < 0 || sl.form.category == extract.Fact {
			continue
		}
		if fits := (j == 1) == main; fits || found == nil {
			found, source = p.standalone(i)[j], p.sentences[i]
			if fits {
				break
			}
		}
	}
	return found, source
}
