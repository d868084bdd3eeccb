package parse

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"
)

// A perceptron is prose's part-of-speech model, laid out for our own tokens.
// prose.NewDocument would split the text its own way, break ties by map order
// and hide the scores, which Parse needs in order to overrule a tag.
type perceptron struct {
	tags     []string // the last two are the pseudo-tags before a sentence
	index    map[string]uint8
	certain  map[string]string // frequent words with one tag
	words    map[string]*wordFeatures
	suffixes map[string]*[3]weights // of the word before, the word itself and the word after
	initial  [256]weights
	history  [maxTags][maxTags]scores // by the last tag and the one before it, with the bias

	// The tags, a bit each, that are finite, and that a word with given verb forms can bear.
	finite  uint64
	allowed [kinds]uint64
}

const maxTags = 64

type weight struct {
	tag   uint8
	value float32
}

type (
	weights []weight
	scores  [maxTags]float32
)

func (s *scores) add(ws weights) {
	for _, w := range ws {
		s[w.tag%maxTags] += w.value
	}
}

type wordFeatures struct {
	at       [5]weights // the word at offsets -2 to +2
	afterTag map[uint8]weights
	suffix   *[3]weights
	standsIn bool // it is a name for a kind of word, such as "!YEAR"
}

// model loads on first use. It is compiled into the binary, so it cannot fail
// to load unless a new version of prose changes it, which the tests would show.
var model = sync.OnceValue(func() *perceptron {
	p := &perceptron{index: map[string]uint8{}, words: map[string]*wordFeatures{}, suffixes: map[string]*[3]weights{}}
	for name, into := range map[string]any{"classes": &p.tags, "tags": &p.certain} {
		data := prose.MustAsset("model/AveragedPerceptron/" + name + ".gob")
		if err := gob.NewDecoder(bytes.NewReader(data)).Decode(into); err != nil {
			panic(fmt.Sprintf("prose's tagger has changed its format: %v", err))
		}
	}
	slices.Sort(p.tags)
	p.tags = append(p.tags, "-START2-", "-START-")
	for i, tag := range p.tags {
		p.index[tag] = uint8(i)
	}
	summed := map[string]weights{}
	for name, ws := range features(prose.MustAsset("model/AveragedPerceptron/weights.gob"), p.index) {
		if name == "bias" || strings.Contains(name, " tag ") && !strings.Contains(name, " word ") {
			summed[name] = ws
		} else {
			p.file(name, ws)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(summed)) { // in order, so that the sums round alike in every run
		p.file(name, summed[name])
	}
	for word, f := range p.words {
		f.suffix, f.standsIn = p.suffixOf(word), strings.HasPrefix(word, "!")
	}
	p.tabulate()
	return p
})

var offsets = map[string]int{"i-2": -2, "i-1": -1, "i+1": 1, "i+2": 2}

// file stores the weights of a feature, whose name is like "i-1 suffix ing".
func (p *perceptron) file(name string, ws weights) {
	place, rest, _ := strings.Cut(name, " ")
	kind, value, _ := strings.Cut(rest, " ")
	word := func(w string) *wordFeatures {
		if p.words[w] == nil {
			p.words[w] = new(wordFeatures)
		}
		return p.words[w]
	}
	switch kind {
	case "":
		p.addHistory(ws, func(_, _ uint8) bool { return true })
	case "word":
		word(value).at[2+offsets[place]] = ws
	case "suffix":
		if p.suffixes[value] == nil {
			p.suffixes[value] = new([3]weights)
		}
		p.suffixes[value][1+offsets[place]] = ws
	case "pref1":
		p.initial[value[0]] = ws
	case "tag":
		p.addHistory(ws, func(last, before uint8) bool { return [...]uint8{last, before}[-1-offsets[place]] == p.index[value] })
	case "tag+i-2":
		last, before, _ := strings.Cut(strings.TrimPrefix(value, "tag "), " ")
		p.history[p.index[last]][p.index[before]].add(ws)
	case "tag+i":
		last, w, _ := strings.Cut(strings.TrimPrefix(value, "word "), " ")
		f := word(w)
		if f.afterTag == nil {
			f.afterTag = map[uint8]weights{}
		}
		f.afterTag[p.index[last]] = ws
	}
}

func (p *perceptron) addHistory(ws weights, applies func(last, before uint8) bool) {
	for last := range uint8(len(p.tags)) {
		for before := range uint8(len(p.tags)) {
			if applies(last, before) {
				p.history[last][before].add(ws)
			}
		}
	}
}

// A context holds what the model knows of one token, looked up once for the five scores that it enters.
type context struct {
	word   *wordFeatures
	suffix *[3]weights
	tag    uint8
}

// margin is the number of contexts before the first token, and after the last.
const margin = 2

func (p *perceptron) appendContexts(all []context, tokens []Token) []context {
	for i := -margin; i < len(tokens)+margin; i++ {
		word := feature(tokens, i)
		c := context{word: p.words[word]}
		if c.word != nil {
			c.suffix = c.word.suffix
		} else {
			c.suffix = p.suffixOf(word)
		}
		all = append(all, c)
	}
	all[0].tag, all[1].tag = uint8(len(p.tags)-2), uint8(len(p.tags)-1)
	return all
}

func (p *perceptron) suffixOf(word string) *[3]weights { return p.suffixes[word[max(0, len(word)-3):]] }

// score rates every tag for t, whose context is the middle one of around.
func (p *perceptron) score(s *scores, t *Token, around *[2*margin + 1]context) {
	before, last := around[0].tag, around[1].tag
	*s = p.history[last][before]
	s.add(p.initial[t.Text[0]])
	for d, c := range around {
		if c.word != nil {
			s.add(c.word.at[d])
		}
		if d == margin && (c.word == nil || c.word.standsIn) {
			c.suffix = p.suffixOf(t.Word)
		}
		if d > 0 && d < 2*margin && c.suffix != nil {
			s.add(c.suffix[d-1])
		}
	}
	if f := around[margin].word; f != nil {
		s.add(f.afterTag[last])
	}
}

// feature returns tokens[i] as the model was trained to see it.
func feature(tokens []Token, i int) string {
	switch {
	case i < 0:
		return [...]string{"-START-", "-START2-"}[i+2]
	case i >= len(tokens):
		return [...]string{"-END-", "-END2-"}[i-len(tokens)]
	}
	word := tokens[i].Word
	switch {
	case strings.IndexByte(word, '-') > 0:
		return "!HYPHEN"
	case !isDigit(word[0]):
		return word
	case len(word) == 4 && isDigit(word[1]) && isDigit(word[3]):
		return "!YEAR"
	}
	return "!DIGITS"
}
