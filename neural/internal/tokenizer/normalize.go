package tokenizer

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A normalizer appends its form of a text to e.normal.
type normalizer interface {
	normalize(e *encoder, t text)
}

// normalizers run one after another.
type normalizers []normalizer

// apply returns t normalised, in a buffer of e.
func (all normalizers) apply(e *encoder, t text) text {
	for _, n := range all {
		e.normal, e.spare = e.spare, e.normal
		e.normal.reset()
		n.normalize(e, t)
		t = e.normal
	}
	return t
}

// normalizerFile is the normalizer of tokenizer.json, of any type.
type normalizerFile struct {
	Type  string           `json:"type"`
	Steps []normalizerFile `json:"normalizers"`

	Clean        bool  `json:"clean_text"`
	Ideographs   bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lower        bool  `json:"lowercase"`

	Left  bool `json:"strip_left"`
	Right bool `json:"strip_right"`

	Pattern struct{ String, Regex string } `json:"pattern"`
	Content string                         `json:"content"`

	Charsmap []byte `json:"precompiled_charsmap"`
}

// addTo appends the steps that f describes.
func (f *normalizerFile) addTo(all *normalizers) (err error) {
	var n normalizer
	switch f.Type {
	case "":
		return nil
	case "Sequence":
		for i := 0; i < len(f.Steps) && err == nil; i++ {
			err = f.Steps[i].addTo(all)
		}
		return err
	case "BertNormalizer":
		b := bertNormalizer{clean: f.Clean, ideographs: f.Ideographs, stripAccents: f.Lower, lower: f.Lower}
		if f.StripAccents != nil {
			b.stripAccents = *f.StripAccents
		}
		n = b
	case "Lowercase":
		n = bertNormalizer{lower: true}
	case "NFC":
		n = composer{norm.NFC}
	case "NFKC":
		n = composer{norm.NFKC}
	case "Strip":
		n = stripper{f.Left, f.Right}
	case "Replace":
		n, err = newReplacer(f)
	case "Precompiled":
		n, err = newCharsmap(f.Charsmap)
	default:
		return unsupported("normalizer", f.Type, "BertNormalizer, Lowercase, NFC, NFKC, Strip, Replace and Precompiled are")
	}
	*all = append(*all, n)
	return err
}

// keep appends part as it is.
func (t *text) keep(part text) {
	t.bytes, t.origin = append(t.bytes, part.bytes...), append(t.origin, part.origin...)
}

// substitute appends s in place of old. Each character of s stands for the
// character of old in the same place, or beyond its end for the last.
func (t *text) substitute(s []byte, old text) {
	at := 0
	for _, r := range string(s) {
		t.add(r, old.origin[at])
		if _, n := utf8.DecodeRune(old.bytes[at:]); at+n < len(old.bytes) {
			at += n
		}
	}
}

// A composer gives one of Unicode's composed normal forms.
type composer struct{ norm.Form }

func (c composer) normalize(e *encoder, t text) {
	for len(t.bytes) > 0 {
		n := c.QuickSpan(t.bytes)
		if n > 0 {
			e.normal.keep(t.slice(0, n))
		} else {
			n = c.NextBoundary(t.bytes, true)
			e.normal.substitute(c.Bytes(t.bytes[:n]), t.slice(0, n))
		}
		t = t.slice(n, len(t.bytes))
	}
}

// A stripper drops the white space at the ends of a text.
type stripper struct{ left, right bool }

func (s stripper) normalize(e *encoder, t text) {
	if s.right {
		t = t.slice(0, len(bytes.TrimRightFunc(t.bytes, unicode.IsSpace)))
	}
	if s.left {
		t = t.slice(len(t.bytes)-len(bytes.TrimLeftFunc(t.bytes, unicode.IsSpace)), len(t.bytes))
	}
	e.normal.keep(t)
}

// A replacer puts its content in place of each match of a pattern.
type replacer struct {
	pattern *regexp.Regexp
	content string
}

// knownPatterns translates the regular expressions that transformers writes, whose dialect is not Go's.
var knownPatterns = map[string]string{
	` {2,}`:           ` {2,}`,
	`\s{2,}|[\n\r\t]`: `[\t-\r\x{85}\p{Z}]{2,}|[\n\r\t]`,
}

func newReplacer(f *normalizerFile) (normalizer, error) {
	pattern := knownPatterns[f.Pattern.Regex]
	if f.Pattern.String != "" {
		pattern = regexp.QuoteMeta(f.Pattern.String)
	}
	if pattern == "" {
		return nil, unsupported("pattern", f.Pattern.Regex, "plain strings, and the patterns that transformers has for runs of spaces, are")
	}
	compiled, err := regexp.Compile(pattern)
	return replacer{compiled, f.Content}, err
}

func (r replacer) normalize(e *encoder, t text) {
	done := 0
	for _, match := range r.pattern.FindAllIndex(t.bytes, -1) {
		e.normal.keep(t.slice(done, match[0]))
		done = match[1]
		for _, c := range r.content {
			e.normal.add(c, t.origin[done-1])
		}
	}
	e.normal.keep(t.slice(done, len(t.bytes)))
}
