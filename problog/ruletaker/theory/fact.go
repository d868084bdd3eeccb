package theory

import (
	"strconv"
	"strings"

	"github.com/logictool/logictool/extract/english/word"
)

// Something is the first variable of a rule in English: "something", "someone"
// and their pronouns. Any argument that begins with "?" is a variable, and
// ranges over the subjects of the theory.
const Something = "?Thing"

// The verbs, and parts of verbs, that have a meaning of their own.
const (
	Is         = "is"  // the verb of every attribute
	Same       = "="   // only in a premise: the subject and the object are one
	RoleSuffix = " of" // ends a role, such as "child of"
	Gap        = " _ " // stands for the object in a verb of three places, such as "sells _ to"
)

// A Predicate is what a fact says of its subject. Verbs are in the third person.
//
//	Anne is big.                  {Verb: "is", Object: "big"}
//	Anne smokes.                  {Verb: "smokes"}
//	Anne chases the cat.          {Verb: "chases", Object: "the cat"}
//	Anne is taller than Bob.      {Verb: "is taller than", Object: "Bob"}
//	The child of Anne is Bob.     {Verb: "child of", Object: "Bob"}
//	Anne sells the car to Bob.    {Verb: "sells _ to", Object: "the car", Target: "Bob"}
type Predicate struct {
	Verb, Object, Target string

	// Phrase makes Verb a whole clause, in which {1}, {2} and {3} stand for the
	// subject, the object and the target: "it rains", or "{1} is ill or {1} is old".
	Phrase bool

	// Denied makes the denial a fact of its own, as it is in an open world.
	Denied bool
}

// A Fact is a predicate said of a subject, which is a name ("Anne") or a noun
// phrase in lower case ("the bald eagle").
type Fact struct {
	Subject string
	Predicate
}

// A Literal is a fact or its denial.
type Literal struct {
	Fact
	Negated bool
}

// Attribute returns the fact "subject is attribute".
func Attribute(subject, attribute string) Fact { return Relation(subject, Is, attribute) }

// Relation returns the fact "subject verb object".
func Relation(subject, verb, object string) Fact {
	return Fact{subject, Predicate{Verb: verb, Object: object}}
}

// IsVariable reports whether an argument of a fact is a variable.
func IsVariable(name string) bool { return name != "" && name[0] == '?' }

// IsAttribute reports whether the object is a word such as "big", and no argument.
func (p Predicate) IsAttribute() bool { return p.Verb == Is }

// IsRole reports whether the predicate is like "child of".
func (p Predicate) IsRole() bool {
	return !p.Phrase && strings.HasSuffix(p.Verb, RoleSuffix) && !isVerbal(p.Verb)
}

// isVerbal tells "is afraid of" and "dreams of" from the role "boss of".
func isVerbal(verb string) bool {
	first, rest, _ := strings.Cut(verb, " ")
	if rest == "of" {
		return verbsWithOf[first]
	}
	_, forms := word.Verb(first)
	return forms.Known()&word.Third != 0 || word.IsModal(first)
}

var verbsWithOf = word.NewSet("approves complains consists dies disapproves disposes dreams hears knows smells speaks thinks tires warns")

// Arguments yields the places of the fact that hold a name or a variable.
func (f *Fact) Arguments(yield func(*string) bool) {
	if f.Subject == "" || !yield(&f.Subject) || f.IsAttribute() {
		return
	}
	if f.Object != "" && yield(&f.Object) && f.Target != "" {
		yield(&f.Target)
	}
}

// IsGround reports whether the fact has no variable.
func (f Fact) IsGround() bool {
	return !IsVariable(f.Subject) && !IsVariable(f.Object) && !IsVariable(f.Target)
}

// Not returns the opposite of a literal.
func (l Literal) Not() Literal { return Literal{l.Fact, !l.Negated} }

// InOpenWorld turns a negated literal into the fact of its denial.
func (l Literal) InOpenWorld() Literal {
	if l.Negated && l.Verb != Same {
		l.Negated, l.Denied = false, true
	}
	return l
}

// String returns the fact as a sentence: "The cat chases the dog."
func (f Fact) String() string { return Literal{Fact: f}.String() }

// String returns the literal as a sentence: "The cat does not chase the dog."
func (l Literal) String() string {
	var buffer [64]byte
	b := l.AppendClause(buffer[:0])
	if 'a' <= b[0] && b[0] <= 'z' {
		b[0] -= 'a' - 'A'
	}
	return string(append(b, '.'))
}

// AppendClause appends the literal as part of a sentence. A variable is written as its name.
func (l Literal) AppendClause(b []byte) []byte {
	l.Negated = l.Negated != l.Denied
	l.Subject, l.Object, l.Target = strings.TrimPrefix(l.Subject, "?"), strings.TrimPrefix(l.Object, "?"), strings.TrimPrefix(l.Target, "?")
	switch {
	case l.Phrase:
		return l.appendPhrase(b)
	case l.IsRole():
		b = append(append(append(b, "the "...), l.Verb...), ' ')
		l.Verb = Is
	case l.Verb == Same:
		l.Verb = Is
	}
	return l.AppendPredicate(append(b, l.Subject...), isPlural(l.Subject))
}

// isPlural reports whether a subject takes a verb like "are".
func isPlural(subject string) bool {
	switch subject {
	case "they", "we", "you", "I":
		return true
	}
	last := strings.LastIndexByte(subject, ' ')
	if last < 0 || !strings.HasSuffix(subject, "s") || subject[last+1] < 'a' {
		return false
	}
	_, plural := word.Singular(subject[last+1:])
	return plural
}

func (l Literal) appendPhrase(b []byte) []byte {
	if l.Negated {
		b = append(b, "it is not the case that "...)
	}
	text := l.Verb
	for i, name := range [...]string{l.Subject, l.Object, l.Target} {
		text = strings.ReplaceAll(text, Placeholder(i), name)
	}
	return append(b, text...)
}

// Placeholder returns what stands for argument i, from 0, in a phrase.
func Placeholder(i int) string { return "{" + strconv.Itoa(i+1) + "}" }

// AppendPredicate appends " is not big", or in the plural " are not big".
func (l Literal) AppendPredicate(b []byte, plural bool) []byte {
	verb, preposition, _ := strings.Cut(l.Verb, Gap)
	head, rest, _ := strings.Cut(verb, " ")
	switch {
	case head == Is && l.Subject == "I":
		b = append(b, " am"...)
	case head == Is && plural:
		b = append(b, " are"...)
	case head == Is || word.IsModal(head) || !l.Negated && !plural:
		b = appendWord(b, head)
	case !l.Negated:
		b = appendWord(b, BaseVerb(head))
	case plural:
		b = appendWord(append(b, " do not"...), BaseVerb(head))
	default:
		b = appendWord(append(b, " does not"...), BaseVerb(head))
	}
	if l.Negated && (head == Is || word.IsModal(head)) {
		b = append(b, " not"...)
	}
	for _, part := range [...]string{rest, l.Object, preposition, l.Target} {
		b = appendWord(b, part)
	}
	return b
}

func appendWord(b []byte, w string) []byte {
	if w == "" {
		return b
	}
	return append(append(b, ' '), w...)
}

// BaseVerb turns "chases" into "chase". Facts keep the third person, because
// spelling decides it for any verb, which is not so in the other direction.
func BaseVerb(third string) string {
	if base, forms := word.Verb(third); forms&word.Third != 0 {
		return base
	}
	return strings.TrimSuffix(third, "s")
}
