package prompt

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A reply is read only where its answer is beyond doubt, since a wrong guess of ours would count as the model's.
// After any <think> block, the answer is either marked, as by <answer> or \boxed, or else stated in a sentence or on a
// line of its own. All answers so given must agree, and what follows the last must not take it back.

// lazy compiles a pattern at its first use, so that a program which reads no reply starts no slower.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// calculation is arithmetic up to its last equals sign. A fraction alone is a value, and no calculation.
const calculation = `(?:[\d .%/($]+(?:\)* *(?:[-+*×x·−]|\\times|\\cdot)[\d .%/()]+)+[=≈])+`

var (
	courtesy = lazy(`(?i)(?:^|[\n.!] *)((?:(?:I )?hope th|let me know|please let me|feel free|thank|good luck|happy to help|is there anything|would you like)[^\n\d]*\s*)+$`)
	field    = lazy(`(?i)"(?:final_)?(?:answer|probability|choice)"\s*:\s*(?:"([^"]*)"|(\[[^\]]*\]|[^\s,}][^,}\n]*))`)

	anyTag   = lazy(`(?i)</?(?:answer|think)>`)
	namedTag = lazy(`^[\x60"'*]* tag`) // follows an <answer> that is only spoken of
	endToken = lazy(`^(?:<\|\w+\|>|</s>|<eos>|<end_of_turn>)\s*$`)

	// leadIn may stand before the value in a mark, and is no second answer: "The probability is", "0.9 × 0.8 =".
	leadIn  = lazy(`(?i)^\s*(?:(?:(?:the )?(?:final )?(?:answer|probability)(?: that [^\d.\n]*)?(?: is\b|:| =)|P\([^\d()]*\) *=)\s*)?(?:` + calculation + `)?`)
	summing = lazy(`^` + calculation)

	answerCue  = lazy(`(?i)\banswer[*_]*(?:\s+(?:is|would be|must be|should be)\b[*_]*:?|:)[*_\s]*`)
	closingCue = lazy(`(?i)\b(?:option|choice|letter|statement)[*_]*(?:\s+(?:is|must be)\b:?|:)` +
		`|\b(?:answer|probability|chance)\b(?:.*(?:\b(?:is|be|about|approximately)\b:?|[:=≈])|\s+of\b)|\bP\(.*\).*[=≈]`)
	clauseEnd = lazy(`(?i)[.!][*_]*\s|\n|,?\s(?:because|since|as)\s`)

	// doubt ends the text before a value that is mentioned and not asserted, as in "I cannot tell whether the statement is".
	doubt = lazy(`(?i)(?:` +
		`(?:\b(?:whether|if|unless)|(?:not|n['’]t)\s+(?:think|believe|say|conclude|mean|sure|true|the case))(?:\s+or not|\s+that)?` +
		`(?:\s+\w+){0,2}\s+(?:answer|option|choice|letter|statement|probability|chance)\b[^,;:.]*` +
		`|(?:not|n['’]t|never)\s+(?:be|about|approximately)|[<>!]=|\b(?:or|either|not))` + decoration + `$`)
	retraction = lazy(`(?i)(?:^|[\n.!?])[\s,*_$(]*(?:or|no|but maybe|maybe|perhaps|possibly)\b` +
		`|\b(?:wait|actually|oops|sorry|correction|alternatively|instead|after all|second thought|on reflection|thinking again|I meant|changed? my (?:mind|answer)|scratch that|reconsider|my mistake|I was wrong|` +
		`that(?: is|['’]s| was) (?:wrong|incorrect|not right)|not sure|(?:could|might|may) (?:also |well )?be)\b`)
	conclusion = lazy(`(?i)[^\n]*(?:\b(?:so|thus|hence|therefore|in all|overall|in total|finally|must be|(?:right|correct|best) (?:one|option|choice)|better)\b|=)[^\n]*`)
	// dismissal rules options out, and so concludes nothing.
	dismissal = lazy(`(?:\b[A-Z](?:,|,? and|,? or) )*\b[A-Z] (?:is|are) (?:also |both |all )?(?:wrong|incorrect|not (?:right|correct|supported))` +
		`|\bso (?:is|are) (?:options? )?[A-Z]\b(?:(?:,|,? and) [A-Z]\b)*`)
)

// A form is how one kind of answer is written.
type form interface {
	// parse reads a text that is one answer and nothing else. It also returns the byte where the value stands.
	parse(text string) (value float64, at int, ok bool)
	// mentions returns the values that occur anywhere in a text.
	mentions(text string) []float64
}

// A span is the part of a reply that holds an answer, inside the part that gives it.
type span struct{ from, start, end, to int }

// A claim is an answer that a reply gives.
type claim struct {
	span
	value float64
	at    int
}

type reader struct {
	form
	text string
}

// read returns the answer of a reply, and the byte where it stands.
func read(reply string, f form) (value float64, at int, ok bool) {
	const closing = "</think>"
	reply = anyTag().ReplaceAllStringFunc(reply, strings.ToLower)
	if i := strings.LastIndexByte(reply, '<'); i >= 0 && endToken().MatchString(reply[i:]) {
		reply = reply[:i]
	}
	thought := 0
	if i := strings.LastIndex(reply, closing); i >= 0 {
		thought = i + len(closing)
	}
	r := reader{f, reply[thought:]}
	if strings.Contains(r.text, "<think>") {
		return 0, 0, false
	}
	claims, marked := r.marked()
	if !marked {
		claims = r.stated()
	}
	if len(claims) == 0 {
		return 0, 0, false
	}
	last := slices.MaxFunc(claims, func(a, b claim) int { return a.to - b.to })
	if slices.ContainsFunc(claims, func(c claim) bool { return c.value != last.value }) || !r.stands(last) {
		return 0, 0, false
	}
	return last.value, thought + claims[0].at, true
}

// claim reads the answer in a span, unless the words before it only mention the value.
func (r reader) claim(s span) (claim, bool) {
	const reach = 120 // bytes
	value, at, ok := r.parse(r.text[s.start:s.end])
	before := r.text[max(0, s.from-reach):s.from]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return claim{s, value, s.start + at}, ok && (before == "" || !doubt().MatchString(before))
}

// stands reports whether the rest of the reply leaves a claim as it is.
func (r reader) stands(c claim) bool {
	rest := reader{r.form, r.text[c.to:]}
	if strings.TrimSpace(rest.text) == "" {
		return true
	}
	if retraction().MatchString(rest.text) || slices.ContainsFunc(rest.stated(), func(other claim) bool { return other.value != c.value }) {
		return false
	}
	if slices.Contains(r.mentions(strings.Join(dismissal().FindAllString(rest.text, -1), "\n")), c.value) {
		return false
	}
	for _, line := range slices.Backward(conclusion().FindAllString(dismissal().ReplaceAllString(rest.text, ""), -1)) {
		if values := r.mentions(line); len(values) > 0 {
			return slices.Contains(values, c.value)
		}
	}
	return true
}

// marked returns the answers in tags, boxes and fields of JSON, and whether there are such marks.
// A mark that holds a value among other things, as a hedge does, spoils them all.
func (r reader) marked() (claims []claim, marked bool) {
	for _, s := range slices.Concat(tags(r.text), boxes(r.text), fields(r.text)) {
		c, ok := r.claim(s)
		if !ok {
			c, ok = r.claim(span{s.from, s.start + len(leadIn().FindString(r.text[s.start:s.end])), s.end, s.to})
		}
		if ok {
			claims = append(claims, c)
		} else if len(r.mentions(r.text[s.start:s.end])) > 0 {
			return nil, true
		}
	}
	return claims, claims != nil
}

// tags finds each <answer>…</answer>. One that is not closed runs to the end of its line.
func tags(text string) (spans []span) {
	const opening, closing = "<answer>", "</answer>"
	parts := strings.Split(text, opening)
	from := len(parts[0])
	for _, part := range parts[1:] {
		start := from + len(opening)
		inside, _, closed := strings.Cut(part, closing)
		s := span{from, start, start + len(inside), start + len(inside) + len(closing)}
		if !closed {
			line, _, _ := strings.Cut(part, "\n")
			s.end, s.to = start+len(line), start+len(line)
		}
		if from = start + len(part); closed || !namedTag().MatchString(part) {
			spans = append(spans, s)
		}
	}
	return spans
}

// boxes finds each \boxed{…}, with the braces inside it.
func boxes(text string) (spans []span) {
	const opening = `\boxed{`
	parts := strings.Split(text, opening)
	from := len(parts[0])
	for _, part := range parts[1:] {
		start, depth := from+len(opening), 1
		for i := 0; i < len(part) && depth > 0; i++ {
			switch part[i] {
			case '{':
				depth++
			case '}':
				depth--
			}
			if depth == 0 {
				spans = append(spans, span{from, start, start + i, start + i + 1})
			}
		}
		from = start + len(part)
	}
	return spans
}

// fields finds the answers of a JSON object. Each is taken to reach to the object's end, since its other fields only explain.
func fields(text string) (spans []span) {
	end := strings.LastIndexByte(text, '}') + 1
	if !strings.Contains(text[:end], `":`) {
		return nil
	}
	for _, m := range field().FindAllStringSubmatchIndex(text[:end], -1) {
		spans = append(spans, span{m[0], max(m[2], m[4]), max(m[3], m[5]), end})
	}
	return spans
}

// stated returns the answers that follow "the answer is", that fill the first or the last line, or that end the last line
// after words such as "the probability is". Earlier in a reply, those words may state a step on the way.
func (r reader) stated() (claims []claim) {
	if m := courtesy().FindStringSubmatchIndex(r.text); m != nil {
		r.text = r.text[:m[2]]
	}
	add := func(start, end int) bool {
		c, ok := r.claim(span{start, start, end, end})
		if ok {
			claims = append(claims, c)
		}
		return ok
	}
	cues := answerCue().FindAllStringIndex(r.text, -1)
	for i, cue := range cues {
		rest := r.text[cue[1]:]
		if i+1 < len(cues) {
			rest = r.text[cue[1]:cues[i+1][0]]
		}
		line, _, _ := strings.Cut(rest, "\n")
		if end := clauseEnd().FindStringIndex(rest); !add(cue[1], cue[1]+len(line)) && end != nil {
			add(cue[1], cue[1]+end[0])
		}
	}
	lines := linesOf(r.text)
	if len(lines) == 0 {
		return claims
	}
	first, last := lines[0], lines[len(lines)-1]
	numbered := strings.TrimSpace(r.text[first.start:first.end]) == "1."
	if len(lines) > 1 && !numbered && !r.lists(first, lines[1]) {
		add(first.start, first.end)
	}
	if len(lines) > 1 && r.lists(lines[len(lines)-2], last) {
		return claims
	}
	if !add(last.start, last.end) {
		if cues := closingCue().FindAllStringIndex(r.text[last.start:last.end], -1); cues != nil {
			add(last.start+cues[len(cues)-1][1], last.end)
		} else if sum := summing().FindString(r.text[last.start:last.end]); sum != "" && claims == nil {
			add(last.start+len(sum), last.end)
		}
	}
	return claims
}

// lists reports whether two lines each hold an answer, and not the same, as the options of a copied question do.
func (r reader) lists(a, b span) bool {
	x, _, first := r.parse(r.text[a.start:a.end])
	y, _, second := r.parse(r.text[b.start:b.end])
	return first && second && x != y
}

// linesOf leaves out the lines that hold only the fences of Markdown or TeX.
func linesOf(text string) (lines []span) {
	at := 0
	for line := range strings.Lines(text) {
		if strings.Trim(line, " \t\r\n`$\\[]-") != "" {
			lines = append(lines, span{start: at, end: at + len(strings.TrimRight(line, "\r\n"))})
		}
		at += len(line)
	}
	return lines
}
