package augment

import (
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/extract/english/phrase"
)

// A resort says an atom by Eq. 3, for a sentence that no frame suits. It moves no clause, so that pronouns, hedges
// and whatever stands around the atom keep their sense. Its words are stiff, and serve only a text that has no others.
type resort func(p *passage, atom *extract.Atom) (draft, bool)

// resorts are by function symbol.
var resorts = map[string]resort{
	"If": except, "When": except, "Whenever": except, "ProvidedThat": except,
	"Requires": unmet, "IsNecessaryFor": unmet, "IsRequiredFor": unmet, "IsEssentialTo": unmet, "IsAPrerequisiteFor": unmet,
	"ToMust": unachieved, "InOrderTo": unachieved,
	"TheOnlyWay": noOtherWay,
	"OnlyBy":     noOtherMeans, "OnlyThrough": noOtherMeans, "OnlyWith": noOtherMeans, "OnlyAfter": noOtherMeans,
}

// hasResort reports whether a last resort may suit atom.
func hasResort(atom *extract.Atom) bool { return resorts[atom.Symbol] != nil || atom.Symbol == "Once" }

// lastResorts returns stiff words for equivalents of atom i.
func (p *passage) lastResorts(i int) map[form]draft {
	atom, f := &p.path[i], p.search.slots[i].form
	if !hasResort(atom) || p.instruction || p.freedoms[i] < inPlace || f.circular() || len(atom.Connective) == 0 || strings.ContainsAny(atom.Sentence, "?\"“”") {
		return nil
	}
	drafts := map[form]draft{}
	if d, ok := p.bracket(atom); ok && p.freedoms[i] >= turned {
		drafts[form{extract.NA, f.b, f.a}] = d
	} else if write := resorts[atom.Symbol]; write != nil {
		other := form{extract.SA, -f.a, -f.b}
		if f.category == extract.SA {
			other.category = extract.NA
		}
		if d, ok := write(p, atom); ok {
			drafts[other] = d
		}
	}
	return drafts
}

// replaced returns the sentence of atom with other words from start to end.
func (p *passage) replaced(atom *extract.Atom, start, end int, words string) string {
	lead := p.text[atom.Span.Start:start]
	if old := p.text[start:end]; opensSentence(lead) && phrase.Capitalize(old) == old {
		words = phrase.Capitalize(words)
	}
	return lead + words + p.text[end:atom.Span.End]
}

// inner returns the words of an argument as they stand inside a sentence.
func (p *passage) inner(atom *extract.Atom, arg extract.Arg) (string, bool) {
	if !opensSentence(p.text[atom.Span.Start:arg.Span.Start]) {
		return arg.Text, true
	}
	return phrase.Uncapitalize(arg.Text, p.text)
}

// deniedCondition returns the denial of a clause that follows "if" or "when", and that other may refer to.
func deniedCondition(c *phrase.Statement, other string) (string, bool) {
	if !c.Whole() || c.Elliptical() || c.Commented() || c.Desires() || c.Adverse() || c.Additive() || c.Quantified() && !c.Indefinite() && pronoun.matches(other) {
		return "", false
	}
	if _, prospect := c.Prospect("can"); prospect {
		return "", false
	}
	if text, ok := c.Rewrite(phrase.Change{Deny: true, Condition: true, Generic: c.Indefinite()}); ok {
		return text, true
	}
	return c.Wrap(), !c.Compound() && c.Tight() && !c.Negative() && !c.Indefinite()
}

var (
	// remoteOrRelative finds a main clause that supposes what is not so, or compares with the case where the condition fails.
	remoteOrRelative = newPattern(`\b(would|could|might|more|less|fewer|better|worse|best|most|least|than|as well|also|too|thereby|likewise|only|even|still|` +
		`(larg|small|high|low|great|long|short|fast|slow|easi|hard|strong|weak|wid|saf|cheap)(er|est))\b`)

	// timeOf finds what comes before a "when" that gives a time or picks out a case: "in the morning when", "especially when".
	timeOf = newPattern(`(?i)\b(times?|days?|years?|morning|night|periods?|seasons?|moments?|lives|age|cases?|occasions?|especially|particularly|` +
		`just|except|until|and|or|as|of|for|from|is|are|exists?|arises?|happens?|results?),? $`)

	// unsettled finds a condition with an aside, another condition, or something that is going on.
	unsettled = newPattern(`\(|\b(when|if|(is|are) (\w+ly )?\w+ing)\b`)

	// inTime finds a time that the "when" only describes: "in midwinter, when days are short".
	inTime = newPattern(`(?i)\b(in|at|on|during) (\w+ ){0,2}\w+, $`)

	// closed finds what may follow a trailing condition without being part of it.
	closed = newPattern(`^(\.\s*$|[;:]|, (but|yet|whereas|which|so) )`)

	// opensMain finds what parts a leading condition from its main clause.
	opensMain = newPattern(`^,? (then )?$`)
)

// except writes "when A, B" as "except when not A, B", and "if" likewise with "unless".
func except(p *passage, atom *extract.Atom) (draft, bool) {
	at, condition, consequence := atom.Connective[0], atom.Args[0], atom.Args[1]
	word, before := strings.ToLower(p.text[at.Start:at.End]), p.text[atom.Span.Start:at.Start]
	c, okCondition := phrase.Read(condition.Text)
	m, okMain := phrase.Read(consequence.Text)
	if !okCondition || !okMain || !condition.Clause || !consequence.Clause || !connectives[extract.SA][word] || condition.Span.Start != at.End+1 ||
		c.Past() || c.Modal() != "" && c.Modal() != "can" && c.Modal() != "cannot" || m.Past() || m.Perfect() || m.Compares() || strings.Contains(atom.Sentence, "otherwise") || unsettled.matches(condition.Text) || m.Negative() || c.Quantified() ||
		remoteOrRelative.matches(consequence.Text) ||
		aside.matches(condition.Text) || reduced.matches(condition.Text) || paired(atom.Sentence) {
		return draft{}, false
	}
	end, connective := condition.Span.End, "unless "
	if strings.HasPrefix(word, "when") {
		connective = "except when "
		// "When the plants die, they will be burned" says that they will die.
		// And what does not happen has no time, so the condition must be a state.
		if word == "when" && (m.Modal() == "will" || c.Perfect()) || c.Event() || c.Passive() || !c.Tight() || inTime.matches(before) {
			return draft{}, false
		}
	}
	var pause string
	if consequenceFirst(atom) {
		if !closed.matches(p.text[end:atom.Span.End]) || timeOf.matches(before) || asks.matches(strings.TrimRight(before, " ")) || m.Open() ||
			word == "when" && (!m.Flat() || timed.matches(consequence.Text)) {
			return draft{}, false
		}
	} else if end, pause = consequence.Span.Start, ", "; end < condition.Span.End || !opensMain.matches(p.text[condition.Span.End:end]) || !atom.Exact {
		return draft{}, false
	}
	denial, ok := deniedCondition(c, consequence.Text)
	// Under a denial, "a donkey" is out of reach for the "it" of "he feeds it".
	hidden := !consequenceFirst(atom) && c.Introduces() && m.LeansOn(c) && !(m.SharesSubject(c) && m.OnlySubjectRefers())
	return draft{text: p.replaced(atom, at.Start, end, connective+denial+pause), conditionFirst: !consequenceFirst(atom)}, ok && !hidden
}

// joinsStatement finds what follows a statement that is complete: the end, or another statement.
var joinsStatement = newPattern(`^(\.\s*$|;|, (but|yet|for|whereas) |, and (it|they|we|there|no|for|without) )`)

// standsAlone reports whether the words from start to end are a whole statement, which the text or someone in it asserts.
func (p *passage) standsAlone(atom *extract.Atom, start, end int) bool {
	lead := strings.TrimSpace(p.text[atom.Span.Start:start])
	return joinsStatement.matches(p.text[end:atom.Span.End]) && (opensSentence(lead) || clauseStart.matches(lead)) && !joinsPredicate.matches(strings.ReplaceAll(lead, ", ", ",")+" ") &&
		!(strings.HasSuffix(lead, " that") && negativeWord.matches(lead))
}

var (
	needs     = newPattern(`^ requires? (that )?$`)
	isNeeded  = newPattern(`^ (?:is|are) (?:necessary|required|needed|essential|a prerequisite) (for|to) $`)
	quantity  = newPattern(`(?i)^(all|any|each|every|many|most|some|few|no|neither|either|both|only|one|this|that|these|it|they|we|you|he|she|I|to)\b`)
	looseEnds = newPattern(`[,;:()]|--|\b(than|because|while|since|although|when|if|so|but|not)\b`)
)

// unmet writes "B requires A" as "B is not possible if the need for A is not met".
func unmet(p *passage, atom *extract.Atom) (draft, bool) {
	first, second := atom.Args[0], atom.Args[1]
	if consequenceFirst(atom) {
		first, second = second, first
	}
	opening, sure := p.inner(atom, first)
	if !sure || first.Span.End > second.Span.Start || !p.standsAlone(atom, first.Span.Start, second.Span.End) ||
		quantity.matches(opening) || looseEnds.matches(opening) || looseEnds.matches(second.Text) {
		return draft{}, false
	}
	link := p.text[first.Span.End:second.Span.Start]
	var words string
	switch m := isNeeded().FindStringSubmatch(link); {
	case consequenceFirst(atom) && needs.matches(link):
		need := "the need for "
		if strings.HasSuffix(link, "that ") {
			need = "the requirement that "
		}
		goal, ok := phrase.Impossibility(opening)
		if !ok || quantity.matches(strings.TrimPrefix(second.Text, "both ")) && need == "the need for " {
			return draft{}, false
		}
		words = goal + " if " + need + second.Text + " is not met"
	case !consequenceFirst(atom) && m != nil:
		goal, ok := phrase.Impossibility(second.Text)
		if m[1] == "to" && !strings.Contains(link, "essential") {
			goal, ok = "it is not possible to "+second.Text, phrase.IsInfinitive(second.Text) && !ownWord.matches(second.Text)
		}
		if !ok {
			return draft{}, false
		}
		words = "if the need for " + opening + " is not met, " + goal
	default:
		return draft{}, false
	}
	return draft{text: p.replaced(atom, first.Span.Start, second.Span.End, words), conditionFirst: !consequenceFirst(atom)}, true
}

// unachieved writes "to V, X must W" as "it is not possible to V if X does not W".
func unachieved(p *passage, atom *extract.Atom) (draft, bool) {
	at, condition, purpose := atom.Connective[0], atom.Args[0], atom.Args[1]
	must, ok := phrase.Read(condition.Text)
	if !ok || !consequenceFirst(atom) || purpose.Span.Start != at.End+1 || !opensMain.matches(p.text[purpose.Span.End:condition.Span.Start]) ||
		!p.standsAlone(atom, at.Start, condition.Span.End) || looseEnds.matches(purpose.Text) || remark.matches(purpose.Text) {
		return draft{}, false
	}
	if must.Negative() || must.Hedged() || !must.Whole() || must.Modal() != "must" && !hasTo.matches(condition.Text) || must.Past() {
		return draft{}, false
	}
	means, goal := condition.Text, "for "+purpose.Text
	if !strings.HasSuffix(strings.ToLower(p.text[at.Start:at.End]), "for") {
		// The subject has the purpose, unless it is only acted on: "to stop it, laws must be passed".
		again, named := must.Again()
		if !named || must.Passive() || must.Quantified() {
			return draft{}, false
		}
		means, goal = again+strings.TrimPrefix(means, must.Subject()), "for "+must.Subject()+" to "+purpose.Text
		if must, ok = phrase.Read(means); !ok {
			return draft{}, false
		}
	}
	denial := "the requirement that " + means + " is not met"
	text, _ := must.Requirement()
	if met, ok := phrase.Read(text); ok && !met.Quantified() {
		if plain, ok := deniedCondition(met, ""); ok {
			denial = plain
		}
	}
	return draft{text: p.replaced(atom, at.Start, condition.Span.End, "it is not possible "+goal+" if "+denial)},
		!strings.HasPrefix(denial, "the requirement") || must.Modal() == "must" && !strings.HasPrefix(means, "that ") && !strings.Contains(means, ",")
}

var hasTo = newPattern(`\b(ha(s|ve)|needs?) to\b`)

var onlyWay = newPattern(`(?i)^the only way to $`)

// noOtherWay writes "the only way to V is to W" as "it is not possible to V if one does not W".
func noOtherWay(p *passage, atom *extract.Atom) (draft, bool) {
	start, means, purpose := atom.Connective[0].Start, atom.Args[0], atom.Args[1]
	deed, infinitive := strings.CutPrefix(means.Text, "to ")
	if !infinitive || !consequenceFirst(atom) || start > purpose.Span.Start || !onlyWay.matches(p.text[start:purpose.Span.Start]) || p.text[purpose.Span.End:means.Span.Start] != " is " ||
		!p.standsAlone(atom, start, means.Span.End) || looseEnds.matches(purpose.Text+" "+deed) || manyOrOwn.matches(deed) {
		return draft{}, false
	}
	return draft{text: p.replaced(atom, start, means.Span.End, "it is not possible to "+purpose.Text+" if one does not "+deed)}, true
}

// manyOrOwn finds the words that change their sense after "one does not".
var manyOrOwn = newPattern(`\b(and|or|some\w*|all|every\w*|many|\w+sel(f|ves)|be|your|our|their|its|his|her)\b`)

// doer finds a deed or a person, by which a thing is done.
var doer = newPattern(`^(\w+ing |(\w+ ){1,3}who )`)

// noOtherMeans writes "it can be done only through A" as "it cannot be done if this does not happen through A".
func noOtherMeans(p *passage, atom *extract.Atom) (draft, bool) {
	means, consequence := atom.Args[0], atom.Args[1]
	m, ok := phrase.Read(consequence.Text)
	if !ok || !consequenceFirst(atom) || m.Modal() != "can" || !m.Passive() || m.Negative() || m.Compound() || m.Quantified() || !m.Flat() || !m.Tight() || m.Hedged() ||
		!p.standsAlone(atom, consequence.Span.Start, means.Span.End) || looseEnds.matches(means.Text) {
		return draft{}, false
	}
	preposition, only := strings.CutPrefix(p.text[consequence.Span.End:means.Span.Start], " only ")
	verb := " if this does not happen "
	if preposition == "by " {
		if !doer.matches(means.Text) {
			return draft{}, false
		}
		verb = " if this is not done "
	}
	denial := strings.Replace(consequence.Text, " can ", " cannot ", 1)
	return draft{text: p.replaced(atom, consequence.Span.Start, means.Span.Start, denial+verb+preposition)}, only && strings.Count(consequence.Text, " can ") == 1
}
