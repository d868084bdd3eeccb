package english

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/logic/syntax"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A Clause is one of RuleBERT's symbolic rules, put into English.
type Clause struct {
	theory.Sentence          // worded to follow its probability
	Source          string   // as given
	Variables       []string // "?A", "?B" and so on
}

// ParseClause reads "child(A,B) :- parent(B,A).".
func ParseClause(source string, probability float64) (r Clause, err error) {
	if !(0 <= probability && probability <= 1) {
		return r, fmt.Errorf("%v is not a probability from 0 to 1", probability)
	}
	term, err := syntax.Parse(source)
	if err != nil {
		return r, err
	}
	rule, variables := operands(term, ":-"), syntax.Variables(term)
	if rule == nil || len(variables) > 26 {
		return r, errors.New(`expected a rule like "child(A,B) :- parent(B,A)."`)
	}
	slices.Sort(variables)
	for i := range variables {
		r.Variables = append(r.Variables, "?"+string(rune('A'+i)))
	}
	r.Source, r.Probability, r.Hedged = source, math.Round(probability*1e13)/1e13, true
	if r.Conclusion, err = r.literal(rule[0], variables); err != nil {
		return r, err
	}
	for body := rule[1]; body != nil; {
		goal := body
		if body = nil; operands(goal, ",") != nil {
			goal, body = operands(goal, ",")[0], operands(goal, ",")[1]
		}
		l, err := r.literal(goal, variables)
		if err != nil {
			return r, err
		}
		r.Premises = append(r.Premises, l)
	}
	r.Text = Conditional(&r.Sentence)
	return r, nil
}

// operands returns the two sides of an operator, or nil for any other term.
func operands(t syntax.Term, operator syntax.Atom) []syntax.Term {
	if c, ok := t.(*syntax.Compound); ok && c.Functor == operator && len(c.Args) == 2 {
		return c.Args
	}
	return nil
}

// Worded returns the rule as a whole sentence, which states its probability unless w is [Unstated].
func (r *Clause) Worded(w Wording) theory.Sentence {
	s := r.Sentence
	if w == Unstated {
		s.Text = WithFirst(unicode.ToUpper, s.Text)
	} else {
		s.Text = withProbability(math.Round(s.Probability*1e13)/1e11, s.Text)
	}
	return s
}

// literal reads child(A,B) or big(A), or their denial with \+ or RuleBERT's prefix neg.
func (r *Clause) literal(goal syntax.Term, variables []syntax.Var) (theory.Literal, error) {
	c, ok := goal.(*syntax.Compound)
	if ok && len(c.Args) == 1 && (c.Functor == `\+` || c.Functor == "not") {
		l, err := r.literal(c.Args[0], variables)
		return l.Not(), err
	}
	if !ok || len(c.Args) > 2 || !unicode.IsLetter([]rune(c.Functor + " ")[0]) {
		return theory.Literal{}, fmt.Errorf("%v is not a predicate of one or two arguments; comparisons and disjunctions have no English here", goal)
	}
	var names []string
	for _, arg := range c.Args {
		v, _ := arg.(syntax.Var)
		if at := slices.Index(variables, v); at >= 0 {
			names = append(names, r.Variables[at])
		} else if atom, ok := arg.(syntax.Atom); ok {
			names = append(names, WithFirst(unicode.ToUpper, string(atom)))
		} else {
			return theory.Literal{}, fmt.Errorf("%v is neither a name nor a named variable", arg)
		}
	}
	return symbolic(string(c.Functor), names), nil
}

func symbolic(predicate string, names []string) (l theory.Literal) {
	predicate = strings.ToLower(predicate)
	if rest, ok := strings.CutPrefix(predicate, "neg"); ok && rest != "" && !hasPrefix(predicate, "negat", "neglect", "neglig", "negoti") {
		predicate, l.Negated = rest, true
	}
	if l.Fact = theory.Attribute(names[0], predicate); len(names) == 2 {
		l.Fact = theory.Relation(names[0], predicate+theory.RoleSuffix, names[1])
	}
	return l
}

var atomForm = regexp.MustCompile(`^(\w+)\(\s*([^(),?\s][^(),]*?)\s*(?:,\s*([^(),?\s][^(),]*?)\s*)?\)\.?$`)

// ParseAtom reads one of RuleBERT's symbolic facts, such as "negchild(Anne,Bob)".
// Its arguments are names, although they begin with capitals.
func ParseAtom(atom string) (theory.Literal, error) {
	m := atomForm.FindStringSubmatch(strings.TrimSpace(atom))
	if m == nil {
		return theory.Literal{}, fmt.Errorf("%w %q: expected a fact like child(Anne,Bob)", ErrUnreadable, excerpt(atom))
	}
	names := []string{WithFirst(unicode.ToUpper, m[2])}
	if m[3] != "" {
		names = append(names, WithFirst(unicode.ToUpper, m[3]))
	}
	return symbolic(m[1], names), nil
}

// Atom writes a literal as [ParseAtom] reads it.
func Atom(l theory.Literal) string {
	sign := ""
	if l.Negated {
		sign = "neg"
	}
	if l.IsAttribute() {
		return sign + l.Object + "(" + l.Subject + ")"
	}
	return sign + strings.TrimSuffix(l.Verb, theory.RoleSuffix) + "(" + l.Subject + "," + l.Object + ")"
}

// WithoutConditionals returns the sentences of a text that do not begin with "If".
func WithoutConditionals(text string) string {
	return strings.Join(slices.DeleteFunc(slices.Collect(fullStops(text)), func(s string) bool { return hasPrefix(s, "If ", "if ") }), " ")
}
