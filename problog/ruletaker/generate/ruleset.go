package generate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/internal/index"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

// A RuleSet is rules with fixed probabilities, from which a [Generator] builds
// chains as RuleBERT does.
type RuleSet struct {
	rules []fixedRule
}

type fixedRule struct {
	english.Clause
	pools [][]string // the names for each variable

	// reach is the longest chain that can end in the rule, up to MaxDepth, and
	// makers the rules that conclude each premise.
	reach  int
	makers [][]*fixedRule
}

// ParseRuleSet reads a rule file of RuleBERT's: a JSON object with "rules" in
// Prolog's form, their probabilities as "rule_supports", and optionally
// "pool_lists", the names for each rule's variables in alphabetical order.
// Errors begin with name.
func ParseRuleSet(name, text string) (*RuleSet, error) {
	const example = `{"rules": ["child(A,B) :- parent(B,A)."], "rule_supports": [0.9]}`
	var file struct {
		Rules    []string      `json:"rules"`
		Supports []json.Number `json:"rule_supports"`
		Pools    [][][]string  `json:"pool_lists"`

		// RuleBERT's file for a single rule.
		Rule    string      `json:"rule"`
		Support json.Number `json:"rule_support"`
		Pool    [][]string  `json:"pool_list"`
	}
	if err := decodeJSON(name, text, &file, false, example); err != nil {
		return nil, err
	}
	if file.Rules == nil && file.Rule != "" {
		file.Rules, file.Supports, file.Pools = []string{file.Rule}, []json.Number{file.Support}, [][][]string{file.Pool}
	}
	n := len(file.Rules)
	if n == 0 || len(file.Supports) != n || file.Pools != nil && len(file.Pools) != n {
		return nil, fmt.Errorf("%s:1: it has %d rules, %d rule_supports and %d pool_lists; give one of each for every rule, like %s",
			name, n, len(file.Supports), len(file.Pools), example)
	}
	if file.Pools == nil {
		file.Pools = make([][][]string, n)
	}
	set := &RuleSet{make([]fixedRule, n)}
	for i, clause := range file.Rules {
		probability, err := 1.0, error(nil) // null is a hard rule
		if file.Supports[i] != "" {
			probability, err = file.Supports[i].Float64()
		}
		if err == nil {
			set.rules[i].Clause, err = english.ParseClause(clause, probability)
		}
		if r := &set.rules[i]; err == nil && !english.SaysWhatItMeans(&r.Sentence) {
			err = fmt.Errorf("%q would not be read back; name its predicates with plain words", r.Text)
		}
		if err == nil {
			err = set.rules[i].setPools(file.Pools[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: rule %d, %q: %w", name, lineAt(text, strings.Index(text, clause)), i+1, clause, err)
		}
	}
	set.link()
	return set, nil
}

func (r *fixedRule) setPools(pools [][]string) (err error) {
	if pools == nil {
		pools = slices.Repeat([][]string{strings.Fields(defaultPool)}, len(r.Variables))
	}
	if len(pools) != len(r.Variables) {
		return fmt.Errorf("it has %d variables and %d pools of names; give a pool for each", len(r.Variables), len(pools))
	}
	for _, pool := range pools {
		if len(pool) == 0 {
			return errors.New("one of its pools has no names")
		}
		var names index.Index[string]
		for _, given := range pool {
			name := english.WithFirst(unicode.ToUpper, given)
			fact := theory.Literal{Fact: theory.Relation(name, "child"+theory.RoleSuffix, name)}
			if !english.SaysWhatItMeans(&theory.Sentence{Text: fact.String(), Conclusion: fact}) || len(name) == 1 {
				return badWord{"name", given}
			}
			names.Add(name)
		}
		r.pools = append(r.pools, names.Items)
	}
	return nil
}

const defaultPool = "Anne Bob Charlie Dave Erin Fiona Gary Harry Irene Jack Karen Leo Mary Nick Olive Paul"

// link finds which rules can follow which.
func (set *RuleSet) link() {
	makers := map[theory.Predicate][]*fixedRule{}
	key := func(l theory.Literal) theory.Predicate {
		if l.IsAttribute() {
			return l.Predicate
		}
		return theory.Predicate{Verb: l.Verb}
	}
	for i := range set.rules {
		if r := &set.rules[i]; !r.Conclusion.Negated {
			makers[key(r.Conclusion)], r.reach = append(makers[key(r.Conclusion)], r), 1
		}
	}
	for i := range set.rules {
		r := &set.rules[i]
		r.makers = make([][]*fixedRule, len(r.Premises))
		for j, l := range r.Premises {
			if !l.Negated && !r.Conclusion.Negated {
				r.makers[j] = makers[key(l)]
			}
		}
	}
	for depth := 1; depth < MaxDepth; depth++ {
		for i := range set.rules {
			for _, makers := range set.rules[i].makers {
				if slices.ContainsFunc(makers, func(m *fixedRule) bool { return m.reach >= depth }) {
					set.rules[i].reach = depth + 1
				}
			}
		}
	}
}

func (set *RuleSet) supports(depth int) error {
	reach := 0
	for i := range set.rules {
		reach = max(reach, set.rules[i].reach)
	}
	switch {
	case reach == 0:
		return errors.New("the rules derive nothing: a negated conclusion only denies")
	case depth < 1 || depth > reach:
		return fmt.Errorf("the depth of these rules' chains must be from 1 to %d", reach)
	}
	return nil
}
