package english

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/extract/english/word"
)

// A lexicon is how one theory uses its words.
type lexicon struct {
	Reader
	learning bool // the sentences are being translated for the first time

	names, lowerCase word.Set          // words that are surely names, and words that are seen in lower case
	singulars        map[string]string // of the plurals whose singular is in the text

	variables word.Set // letters that stand for any subject
	constants word.Set // letters that are names

	attributes  word.Set            // adjectives that are said of something
	predicative word.Set            // those of them that stand after "is"
	classes     word.Set            // nouns that things are said to be, or that a rule ranges over
	concluded   word.Set            // classes that something is stated or concluded to be, or not to be
	modifiers   word.Set            // words that something is stated or concluded to be, before a noun
	named       word.Set            // classes that a fact gives a named member
	spellings   map[string]string   // of each attribute, class and event, as it first came
	compounds   map[string]compound // classes such as "music teacher", by name

	individuals map[string]*individual // by key
	byName      map[string]*individual
	heads       map[string][]*individual

	roles, ruledRoles word.Set               // roles that are said of someone, and those that a rule concludes
	ownedByAnyone     word.Set               // roles that a rule mentions as "their dog"
	fillers           map[[2]string]word.Set // of a role and its owner, as facts state them

	generics []generic // subjects such as "prices" and "an alarm"
	asked    word.Set  // the nouns of such subjects in premises

	past, present word.Set // the predicates that are used in each tense
	defined       word.Set // the phrases that stand for compound statements

	// Once the theory is whole.
	uses   *uses
	ranges bool // some rule has a variable
}

// An individual is a constant of the theory.
type individual struct {
	name  string   // as facts hold it
	words []string // in lower case, without article or owner, and with the noun in the singular
	owner string

	proper, definite, indefinite, bare bool // the ways in which it is mentioned
	isSubject                          bool
	sought                             bool // a premise asks for one, as in "has a fever"
	plural                             bool // a conclusion gives it in the plural, as in "chases cats"
	holders                            word.Set
}

func (i *individual) noun() string { return i.words[len(i.words)-1] }

// A generic is a subject that may be the only one of its kind.
type generic struct {
	words    []string
	name     string
	singular bool
}

func newLexicon(r Reader, text string) *lexicon {
	x := &lexicon{
		Reader: r, singulars: map[string]string{}, spellings: map[string]string{}, compounds: map[string]compound{},
		individuals: map[string]*individual{}, byName: map[string]*individual{}, heads: map[string][]*individual{},
		fillers: map[[2]string]word.Set{},
	}
	for _, set := range []*word.Set{
		&x.names, &x.lowerCase, &x.variables, &x.constants, &x.attributes, &x.predicative, &x.classes, &x.concluded, &x.modifiers, &x.named,
		&x.roles, &x.ruledRoles, &x.ownedByAnyone, &x.asked, &x.past, &x.present, &x.defined,
	} {
		*set = word.Set{}
	}
	for sentence := range sentences(text) {
		for line := range strings.Lines(sentence) {
			x.learnNames(tokenize(line))
		}
	}
	return x
}

// learn adds to a set during the first translation, and never for a question.
func (x *lexicon) learn(set word.Set, w string) {
	if x.learning {
		set[w] = true
	}
}

// spelling returns how a key was first written, so that "is human" and "is a human" are one fact.
func (x *lexicon) spelling(key, written string) string {
	if first, ok := x.spellings[key]; ok {
		return first
	}
	if x.learning {
		x.spellings[key] = written
	}
	return written
}

func (x *lexicon) singular(noun string) string {
	if singular, ok := x.singulars[noun]; ok {
		return singular
	}
	if singular, plural := word.Singular(noun); plural && !listed("value", noun) && !listed("name", noun) {
		return singular
	}
	return noun
}

// inSingular returns the words of a description with its noun in the singular.
func (x *lexicon) inSingular(words []string) []string {
	last := len(words) - 1
	return append(words[:last:last], x.singular(words[last]))
}

// individual returns the constant for some words. Articles and capitals make no
// difference, so that "the flu" and "flu" are one.
func (x *lexicon) individual(name, owner string, words []string, mention func(*individual)) *individual {
	key := strings.ToLower(owner) + "/" + strings.Join(words, " ")
	i := x.individuals[key]
	if i != nil && !x.learning {
		return i
	}
	if i == nil {
		i = &individual{name: name, words: words, owner: owner, holders: word.Set{}}
		if x.learning {
			x.individuals[key], x.heads[i.noun()] = i, append(x.heads[i.noun()], i)
		}
		x.byName[name] = i
	}
	mention(i)
	return i
}

// hasMember reports whether anything can be of a class: by what is said, or by its very name.
func (x *lexicon) hasMember(noun string) bool {
	return x.concluded[noun] || slices.ContainsFunc(x.heads[noun], func(i *individual) bool { return i.definite || len(i.holders) > 0 })
}

// isOpen reports whether "a cat" must range over the cats. Otherwise it is only
// a name for what is had, as in "has a fever".
func (x *lexicon) isOpen(noun string) bool {
	several := len(x.heads[noun]) > 1 && slices.ContainsFunc(x.heads[noun], func(i *individual) bool { return i.sought })
	return x.classes[noun] || several
}

// restricts reports whether a noun is a condition on its variable.
func (x *lexicon) restricts(noun string) bool { return !listed("general", noun) || x.concluded[noun] }

// letterOf returns the letter that a noun phrase is, or "". RuleBERT's "the first person" counts as one.
func letterOf(n *node) string {
	switch {
	case n.is("letter"):
		return n.args[0].op
	case n.is("labelled"):
		return n.args[1].op
	case n.is("the") && len(n.args[0].args) == 2:
		if w := n.args[0].words(); listed("ordinal", w[0]) && listed("general", w[1]) {
			return WithFirst(unicode.ToUpper, w[0])
		}
	}
	return ""
}

// lettersOf adds the letters of a statement to those of its premises and its conclusion.
func lettersOf(n *node, premises, conclusion word.Set) {
	switch letter := letterOf(n); {
	case letter != "":
		conclusion[letter] = true
	case n.is("rule"):
		lettersOf(n.args[0], premises, premises)
		lettersOf(n.args[1], premises, conclusion)
	case n.is("when"):
		lettersOf(n.args[0], premises, conclusion)
		lettersOf(n.args[1], premises, premises)
	default:
		for _, arg := range n.args {
			lettersOf(arg, premises, conclusion)
		}
	}
}

// findVariables decides what each capital letter is. One that no fact mentions is
// a variable in a rule where such a letter stands in both premise and conclusion.
func (x *lexicon) findVariables(all []parsed) error {
	stated := word.Set{}
	for _, p := range all {
		if !p.tree.contains("rule", "when") {
			lettersOf(p.tree, stated, stated)
		}
	}
	maps.Copy(x.constants, stated)
	for _, p := range all {
		premises, letters := word.Set{}, word.Set{}
		lettersOf(p.tree, premises, letters)
		use, other := x.constants, x.variables
		for letter := range premises {
			if letters[letter] && !stated[letter] {
				use, other = x.variables, x.constants
			}
		}
		maps.Copy(letters, premises)
		for _, letter := range slices.Sorted(maps.Keys(letters)) {
			if stated[letter] {
				continue
			}
			if use[letter] = true; other[letter] {
				return unreadable(p.text, errLetter(letter))
			}
			if !isLetter(letter) && x.constants[letter] {
				return unreadable(p.text, errors.New(`"the first" and "the second" stand for nothing here; use letters, as in "If X likes Y then Y likes X"`))
			}
		}
	}
	return nil
}

func errLetter(letter string) error {
	return fmt.Errorf("%s is a variable in one sentence and a name in another; use another letter for the variable, or \"someone\"", letter)
}

// contains reports whether the tree has a node with one of the functors.
func (n *node) contains(ops ...string) bool {
	return len(n.args) > 0 && slices.Contains(ops, n.op) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.contains(ops...) })
}
