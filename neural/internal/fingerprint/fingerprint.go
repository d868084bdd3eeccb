// Package fingerprint remembers which questions a run was trained on, without their text.
//
// A fingerprint is 64 bits of the SHA-256 of what a question says. Case, spacing,
// punctuation, ids, and the order of options or of a theory's sentences play no part.
package fingerprint

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/logictool/logictool/dataset"
)

// A Set holds the fingerprints of some questions. The zero value is empty.
// Several goroutines may look up questions at once.
type Set struct {
	// Partial says that the weights also learned from questions that are not on record.
	Partial bool

	hashes map[uint64]struct{}
}

// What a fingerprint stands for. Runs store fingerprints, so nothing that goes into one can change.
const (
	wholeQuestion = "question"
	originalStem  = "original"
	variantStem   = "variant"
	wholeTheory   = "theory"
	oneStatement  = "statement"
)

// AddQuestion adds a multiple-choice question.
func (s *Set) AddQuestion(q dataset.Question) {
	whole, stem := describe(q)
	s.add(wholeQuestion, whole)
	if q.Source != "" {
		s.add(variantStem, stem)
	} else {
		s.add(originalStem, stem)
	}
}

// HasQuestion reports whether the set has q, a variant of q, or the original of which q is a variant.
func (s *Set) HasQuestion(q dataset.Question) bool {
	whole, stem := describe(q)
	return s.has(wholeQuestion, whole) || s.has(variantStem, stem) || q.Source != "" && s.has(originalStem, stem)
}

// describe returns all that a question says, and its stem, which is what it shares with its
// variants: the question and the options. Short options, such as True and False, recur in
// unrelated questions, so their stem also has the id of the original.
func describe(q dataset.Question) (whole, stem string) {
	const distinctive = 48 // bytes of all the options
	options := sorted(q.Options)
	stem = normalize(q.Text) + "\x00" + options
	whole = normalize(q.Context) + stem
	if len(options) < distinctive {
		stem += "\x00" + cmp.Or(q.Source, q.ID)
	}
	return whole, stem
}

// AddStatements adds some statements about a theory.
func (s *Set) AddStatements(context string, statements ...string) {
	theory := sentences(context)
	for _, statement := range statements {
		s.add(oneStatement, theory+"\x01"+normalize(statement))
	}
}

// AddTheory adds every statement about a theory.
func (s *Set) AddTheory(context string) { s.add(wholeTheory, sentences(context)) }

// HasRow reports whether the set has the statement that a row asks about its theory.
func (s *Set) HasRow(row dataset.Row) bool {
	theory := sentences(row.Context)
	return s.has(wholeTheory, theory) || s.has(oneStatement, theory+"\x01"+normalize(row.Question))
}

func hash(kind, text string) uint64 {
	sum := sha256.Sum256([]byte(kind + "\x00" + text))
	return binary.BigEndian.Uint64(sum[:])
}

func (s *Set) add(kind, text string) {
	if s.hashes == nil {
		s.hashes = map[uint64]struct{}{}
	}
	s.hashes[hash(kind, text)] = struct{}{}
}

func (s *Set) has(kind, text string) bool {
	_, ok := s.hashes[hash(kind, text)]
	return ok
}

// sentences returns the sentences of a theory in a fixed order. A decimal point ends none.
func sentences(context string) string {
	var all []string
	start := 0
	for i := range len(context) {
		if context[i] == '.' && (i+1 == len(context) || !unicode.IsDigit(rune(context[i+1]))) {
			all, start = append(all, context[start:i]), i+1
		}
	}
	return strings.TrimLeft(sorted(append(all, context[start:])), "\x00")
}

func sorted(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = normalize(text)
	}
	slices.Sort(all)
	return strings.Join(all, "\x00")
}

// normalize returns text in lower case, with no spaces, and with no punctuation
// but that before a digit, which tells 0.5 from 05 and -3 from 3.
func normalize(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	var mark rune
	for _, r := range norm.NFKC.String(text) {
		switch {
		case unicode.IsSpace(r):
		case unicode.IsPunct(r):
			mark = r
		default:
			if mark != 0 && unicode.IsDigit(r) {
				out.WriteRune(mark)
			}
			mark = 0
			out.WriteRune(unicode.ToLower(r))
		}
	}
	return out.String()
}

// stored is a set as JSON. The hashes are sorted, so their order tells nothing about the data.
type stored struct {
	Partial bool   `json:"partial"`
	Hashes  []byte `json:"hashes"` // eight bytes each
}

// MarshalJSON implements [json.Marshaler].
func (s *Set) MarshalJSON() ([]byte, error) {
	file := stored{Partial: s.Partial, Hashes: make([]byte, 0, 8*len(s.hashes))}
	for _, h := range slices.Sorted(maps.Keys(s.hashes)) {
		file.Hashes = binary.BigEndian.AppendUint64(file.Hashes, h)
	}
	return json.Marshal(file)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Set) UnmarshalJSON(text []byte) error {
	var file stored
	if err := json.Unmarshal(text, &file); err != nil {
		return err
	}
	if len(file.Hashes)%8 != 0 {
		return errors.New("the last fingerprint is cut short")
	}
	*s = Set{Partial: file.Partial, hashes: make(map[uint64]struct{}, len(file.Hashes)/8)}
	for h := range slices.Chunk(file.Hashes, 8) {
		s.hashes[binary.BigEndian.Uint64(h)] = struct{}{}
	}
	return nil
}
