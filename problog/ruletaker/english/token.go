package english

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
	"github.com/logictool/logictool/logic/syntax"
)

// A token is a word, a number or a mark of a sentence.
type token struct {
	text  string // as written
	lower string
}

var (
	// A number may have a decimal comma. A word may have hyphens, and an apostrophe as O'Neil has.
	tokenForm = regexp.MustCompile(`\d*[.,]\d+\b|[\pL\pN_][\pL\pN\pM_]*(?:[-'][\pL\pN][\pL\pN\pM_]*)*'?|\S`)

	// What begins an item of a list: "-", "2)", "Rule 3:".
	bullet = regexp.MustCompile(`(?i)^(?:[-*•]\s+|\(?\d+[.)](?:\s+|$)|(?:facts?|rules?|premises?|[fr]\d+) ?\d*:\s*)+`)

	// What ends a sentence, unless it is the dot of a title or of a number.
	sentenceEnd = regexp.MustCompile(`\b(?:Mrs?|Ms|Dr|Prof|St)\.|(?:^|[\s\d(=])\.\d|[.!?;]+`)

	marks = strings.NewReplacer("’", "'", "‘", "'", "“", "", "”", "", `"`, "", "\u00a0", " ", "…", ".", ":", ",", "\ufeff", "")
)

// sentences yields the sentences of a text, each with the mark that ends it.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for _, m := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
			if strings.Trim(text[m[0]:m[1]], ".!?;") != "" {
				continue
			}
			s := strings.TrimSpace(text[start:m[1]])
			if start = m[1]; !isBlank(s) && !yield(s) {
				return
			}
		}
	}
}

func isBlank(sentence string) bool {
	return strings.Trim(bullet.ReplaceAllString(sentence, ""), ".!; \t\r\n\"”") == ""
}

var contractions = map[string][]string{
	"can't": {"can", "not"}, "cannot": {"can", "not"}, "won't": {"will", "not"}, "i'm": {"i", "am"},
	"it's": {"it", "is"}, "he's": {"he", "is"}, "she's": {"she", "is"}, "that's": {"that", "is"},
	"there's": {"there", "is"}, "what's": {"what", "is"}, "who's": {"who", "is"},
}

var clitics = [...][2]string{{"n't", "not"}, {"'re", "are"}, {"'ll", "will"}, {"'ve", "have"}, {"'s", "'s"}, {"'", "'s"}}

// tokenize splits a sentence, without its last mark, and spells out its contractions.
func tokenize(sentence string) (tokens []token) {
	sentence = marks.Replace(bullet.ReplaceAllString(sentence, ""))
	for _, text := range tokenForm.FindAllString(strings.TrimRight(sentence, ".!?; \t\r\n"), -1) {
		tokens = appendToken(tokens, text)
	}
	return tokens
}

func appendToken(tokens []token, text string) []token {
	lower := strings.ToLower(text)
	if parts := contractions[lower]; parts != nil {
		return append(tokens, token{parts[0], parts[0]}, token{parts[1], parts[1]})
	}
	for _, c := range clitics {
		if len(text) > len(c[0]) && strings.HasSuffix(lower, c[0]) {
			return append(appendToken(tokens, text[:len(text)-len(c[0])]), token{c[1], c[1]})
		}
	}
	first, rest, hyphenated := strings.Cut(text, "-")
	_, isNumber := numberOf(lower)
	if _, startsWithNumber := numberOf(strings.ToLower(first)); hyphenated && startsWithNumber && !isNumber && fractionPart.MatchString(rest) {
		for part := range strings.SplitSeq(text, "-") { // two-thirds, one-in-four
			tokens = appendToken(tokens, part)
		}
		return tokens
	}
	switch n := len(tokens); {
	case lower == "?":
		lower = "."
	case lower == "." && n > 0 && titles[tokens[n-1].text]:
		return tokens
	case lower == "one" && n > 0 && tokens[n-1].lower == "no":
		return append(tokens[:n-1], token{tokens[n-1].text + " " + text, "nobody"})
	case (lower == "she" || lower == "her") && n > 1 && tokens[n-1].lower == "or" && masculine[tokens[n-2].lower]:
		return tokens[:n-1] // he or she
	}
	return append(tokens, token{text, lower})
}

var (
	fractionPart = regexp.MustCompile(`^(in-|half$|(third|quarter|fourth|fifth|sixth|eighth|tenth)s?$)`)
	titles       = word.NewSet("Mr Mrs Ms Dr Prof St")
	masculine    = word.NewSet("he him his")
	units        = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens         = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety hundred")
)

// numberOf reads digits, or a word up to "hundred".
func numberOf(lower string) (float64, bool) {
	if lower != "" && strings.Trim(lower, "0123456789.,") == "" {
		whole, fraction, comma := strings.Cut(lower, ",")
		x, err := strconv.ParseFloat(strings.Replace(lower, ",", ".", 1), 64)
		groupsThousands := comma && len(fraction) == 3 && whole != "0"
		return x, err == nil && !groupsThousands
	}
	if n := slices.Index(units, lower); n >= 0 {
		return float64(n), true
	}
	ten, unit, _ := strings.Cut(lower, "-")
	n, m := slices.Index(tens, ten), slices.Index(units[:10], cmp.Or(unit, "zero"))
	return float64(20 + 10*n + m), n >= 0 && m >= 0
}

// learnNames notes the words of a sentence that are surely names, though they may also begin one.
func (x *lexicon) learnNames(tokens []token) {
	for i, t := range tokens {
		takesSingular := i+1 < len(tokens) && isSubjectOf(t.lower, tokens[i+1].lower)
		if _, plural := word.Singular(t.lower); isCapitalised(t.text) && (takesSingular || i > 0 && !plural) {
			x.names[t.lower] = true
		} else if t.text == t.lower {
			x.lowerCase[t.lower] = true
		}
		if i > 0 && slices.Contains([]string{"a", "an", "every", "each"}, tokens[i-1].lower) {
			x.singulars[word.Plural(t.lower)] = t.lower
		}
	}
}

// isSubjectOf reports whether a word is surely the singular subject of the next: "Ann smokes", but not "Interest rates".
func isSubjectOf(w, next string) bool {
	if slices.Contains([]string{"is", "has", "does", "'s"}, next) {
		return true
	}
	_, own := word.Verb(w)
	base, forms := word.Verb(next)
	isCommonWord := own.Known() != 0 || listed("adjective", w)
	return !isCommonWord && forms&(word.Third|word.Guessed) == word.Third && !listed("seldom_verb", base)
}

// terms turns tokens into those of the grammar. It also returns the text of each.
func (x *lexicon) terms(tokens []token) (terms []syntax.Term, texts []string) {
	for i := 0; i < len(tokens); {
		term, n := x.term(tokens, i)
		terms, texts, i = append(terms, term), append(texts, joinTokens(tokens[i:i+n])), i+n
	}
	return terms, texts
}

const longestAdverb = 4 // words

// term returns the term that begins at token i, and how many tokens it takes.
func (x *lexicon) term(tokens []token, i int) (syntax.Term, int) {
	for n := min(longestAdverb, len(tokens)-i); n > 0; n-- {
		if n > 1 && len(x.Adverbs) == 0 {
			continue
		}
		if p, ok := x.adverb(strings.ToLower(joinTokens(tokens[i : i+n]))); ok {
			return syntax.NewCompound("adverb", syntax.Float(p)), n
		}
	}
	t := tokens[i]
	if value, ok := numberOf(t.lower); ok && !(t.lower == "one" && i+1 < len(tokens) && tokens[i+1].lower == "another") {
		return syntax.NewCompound("number", syntax.Float(value), syntax.Atom(strconv.FormatFloat(value, 'f', -1, 64))), 1
	}
	if isLetterAt(tokens, i) {
		return syntax.NewCompound("letter", syntax.Atom(strings.ToUpper(t.text))), 1
	}
	n := 0
	for i+n < len(tokens) && x.isNameAt(tokens, i+n) {
		n++
	}
	if n > 0 {
		return syntax.NewCompound("name", syntax.Atom(joinTokens(tokens[i:i+n]))), n
	}
	return syntax.Atom(t.lower), 1
}

func isLetterAt(tokens []token, i int) bool {
	t := tokens[i]
	if !isLetter(strings.ToUpper(t.text)) || t.lower == "i" {
		return false
	}
	if t.lower != "a" { // but a rule file may have the predicates p and q
		isPredicate := i > 0 && slices.Contains([]string{"is", "not", "the"}, tokens[i-1].lower)
		return t.text != t.lower || t.lower >= "x" || !isPredicate
	}
	// The article begins a noun phrase, and the letter stands before a verb or a word of the grammar.
	next := ""
	if i+1 < len(tokens) {
		next = tokens[i+1].lower
	}
	_, isNumber := numberOf(next)
	beginsPhrase := isNumber || isContent(next) && !isThirdPerson(next) || listed("plural_modifier", next) || listed("degree", next)
	isChance := slices.Contains([]string{"probability", "chance", "likelihood", "half", "lot", "few"}, next)
	return t.text == "A" && (i > 0 || !beginsPhrase && !isChance)
}

func (x *lexicon) isNameAt(tokens []token, i int) bool {
	t := tokens[i]
	if !isCapitalised(t.text) || len(t.text) == 1 || t.lower == "true" || t.lower == "false" {
		return false
	}
	first := i == 0 || tokens[i-1].lower == "."
	if !isContent(t.lower) {
		return listed("name", t.lower) && (!first || x.names[t.lower] && !(i+1 < len(tokens) && isCapitalised(tokens[i+1].text)))
	}
	if !first || x.names[t.lower] || x.isProper(t.lower) || listed("name", t.lower) {
		return true
	}
	isOrdinary := listed("adjective", t.lower) || listed("manner", t.lower) || isAdverbial(t.lower) || openers[t.lower]
	if listed("adjective", t.lower) && i+2 < len(tokens) && isSubjectOf(tokens[i+1].lower, tokens[i+2].lower) {
		isOrdinary = false // "New York is"
	}
	return !isOrdinary && i+1 < len(tokens) && x.isNameAt(tokens, i+1)
}

func (x *lexicon) isProper(w string) bool {
	i := x.individuals["/"+w]
	return i != nil && i.proper
}

var openers = word.NewSet("suppose assume note knowing compute calculate find moreover furthermore meanwhile besides nevertheless")

func joinTokens(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].text
	}
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
