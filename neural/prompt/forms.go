package prompt

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// ReadProbability returns the probability that a reply gives, as a decimal, a percentage or a fraction.
// It reports false for a reply with no answer, a hedge, two answers, or an answer that it takes back.
func ReadProbability(reply string) (p float64, ok bool) {
	p, _, ok = read(reply, probabilities{})
	return p, ok && p <= 1
}

// ReadOption returns the option that a reply chooses by its letter or its text, and the byte where that stands.
// It reports false as [ReadProbability] does.
func ReadOption(reply string, options []string) (option, at int, ok bool) {
	value, at, ok := read(reply, choices{options: options, lettered: true})
	return int(value), at, ok
}

// ReadVerdict returns whether a reply says True or False, and the byte where that stands.
// It reports false as [ReadProbability] does.
func ReadVerdict(reply string) (verdict bool, at int, ok bool) {
	value, at, ok := read(reply, choices{options: []string{"False", "True"}})
	return value == 1, at, ok
}

const (
	decoration = `(?:[\s*_$#"'\x60()\[\]{}\\]|\\(?:boxed|text|textbf|mathbf|mathrm)\b)*` // Markdown, TeX and brackets
	ending     = decoration + `[.!]?` + decoration + `$`
	number     = `(?:(\d+) */ *(\d+)|\\[dt]?frac\{(\d+)\}\{(\d+)\}|((?:\d*\.\d+|\d+)(?:[eE]-\d+)?)\s*(\\?%|percent)?)`
)

var (
	anyNumber = lazy(number)
	// oneNumber may have "about" before it, and the same in another form after it: "≈ 18/25 = 0.72", "0.72 (72%)".
	oneNumber = lazy(`^` + decoration + `(?:(?:about|approximately|[~≈]|\\approx|[Pp] *=)` + decoration + `)?` + number +
		`(?:` + decoration + `(?:\(|=|≈|\\approx|,? or)` + decoration + number + `)?` + ending)

	oneLetter = lazy(`^` + decoration + `(?:(?i:option|choice|answer:)` + decoration + `)?([A-Za-z])(?:` + ending + `|[*_]*(?:[.):]| [-–(])` + decoration + `(.+))`)
	anyLetter = lazy(`\b[B-HJ-Z]\b|\bA(?:[^\w ]|$| (?:or|and|is)\b)`) // neither the pronoun nor the article
)

type probabilities struct{}

func (p probabilities) parse(text string) (value float64, at int, ok bool) {
	if !oneNumber().MatchString(text) {
		return 0, 0, false
	}
	const rounding = 0.005 + 1e-9
	values := p.mentions(text)
	return values[0], 0, math.Abs(values[0]-values[len(values)-1]) <= rounding
}

func (probabilities) mentions(text string) (values []float64) {
	for _, m := range anyNumber().FindAllStringSubmatch(text, -1) {
		numerator, denominator := m[1]+m[3]+m[5], m[2]+m[4]
		if m[6] != "" {
			numerator += "e-2" // rounds once, where a division would round twice
		}
		value, err := strconv.ParseFloat(numerator, 64)
		if err != nil {
			value = math.NaN()
		}
		if divisor, err := strconv.ParseFloat(denominator, 64); err == nil {
			value /= divisor
		}
		values = append(values, value)
	}
	return values
}

// choices are options, which a reply names by their text or, if they have letters, by those.
type choices struct {
	options  []string
	lettered bool
}

func (c choices) parse(text string) (value float64, at int, ok bool) {
	if m := oneLetter().FindStringSubmatchIndex(text); c.lettered && m != nil {
		option := int(unicode.ToUpper(rune(text[m[2]])) - 'A')
		// Words after a letter must be its option's: "A. This cannot follow" begins a review of them all.
		if option < len(c.options) && (m[4] < 0 || c.quotes(text[m[4]:m[5]], option)) {
			return float64(option), m[2], true
		}
	}
	said := squeeze(strings.NewReplacer(`\boxed`, "", `\textbf`, "", `\text`, "").Replace(text))
	same := func(option string) bool { return squeeze(option) == said }
	option := slices.IndexFunc(c.options, same)
	if said == "" || option < 0 || slices.ContainsFunc(c.options[option+1:], same) {
		return 0, 0, false
	}
	return float64(option), max(0, strings.IndexFunc(text, unicode.IsLetter)), true
}

// quotes reports whether text begins with the words of an option, and goes on to no other.
func (c choices) quotes(text string, option int) bool {
	if !strings.HasPrefix(squeeze(text), squeeze(c.options[option])) {
		return false
	}
	own := c.mentions(c.options[option])
	return !slices.ContainsFunc(c.mentions(text), func(v float64) bool { return v != float64(option) && !slices.Contains(own, v) })
}

// mentions finds letters, and options of one word, such as "True".
func (c choices) mentions(text string) (values []float64) {
	for _, m := range anyLetter().FindAllString(text, -1) {
		if option := int(m[0] - 'A'); c.lettered && option < len(c.options) {
			values = append(values, float64(option))
		}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if option := slices.IndexFunc(c.options, func(o string) bool { return strings.EqualFold(o, word) }); option >= 0 {
			values = append(values, float64(option))
		}
	}
	return values
}

// squeeze keeps the words of a text, in lower case, and the signs that tell one number from another, or an answer from a question.
func squeeze(text string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-./?", r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), ".")
}
