package dataset

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// A Chain is a record in RuleBERT's format: a row, and the chain of rules that proves it.
type Chain struct {
	Row      Row
	Solution map[string]float64 // the probability of each derived atom
	Evidence []string           // for each step, the rule and then the facts that it used
}

// AppendJSON appends c to dst as a line of JSON Lines, with RuleBERT's fields
// and then the id, depth, complex, derivable and steps that the row has.
func (c Chain) AppendJSON(dst []byte) []byte {
	r := c.Row
	support, solution := []json.Number{}, map[string]json.Number{}
	for _, p := range r.Support {
		support = append(support, number(p))
	}
	for atom, p := range c.Solution {
		solution[atom] = number(p)
	}
	return appendLine(dst, &struct {
		Context  string                 `json:"context"`
		Facts    string                 `json:"facts_sentence"`
		Question string                 `json:"hypothesis_sentence"`
		Proba    json.Number            `json:"hyp_weight"`
		Label    bool                   `json:"output"`
		Rules    []string               `json:"rule"`
		Support  []json.Number          `json:"rule_support"`
		Solution map[string]json.Number `json:"solution"`
		Evidence string                 `json:"evidence"`
		ID       string                 `json:"id,omitempty"`
		proofJSON
	}{r.Context, r.Facts, r.Question, number(r.Proba), r.Label, append([]string{}, r.Rules...), support, solution, strings.Join(c.Evidence, "\t ==>\n"), r.ID, r.proofJSON()})
}

// readChain fills in the rules of a RuleBERT record, its symbolic fields and its depth.
func readChain(o *value, r *Row) error {
	for _, rule := range oneOrMore(o.Get("rule")) {
		r.Rules = append(r.Rules, rule.Text())
	}
	for _, support := range oneOrMore(o.Get("rulesupport")) {
		p, err := parseProba(support)
		if err != nil {
			return err
		}
		r.Support = append(r.Support, p)
	}
	unquoted := func(f *value) string { return strings.ReplaceAll(f.Text(), `"`, "") }
	if hypothesis := unquoted(o.Get("hypothesis")); atom.MatchString(hypothesis) {
		r.Hypothesis, r.Atoms = hypothesis, atom.FindAllString(unquoted(o.Get("facts")), -1)
	}
	if r.Support != nil && !r.Has(Depth) {
		r.Depth, r.Missing = chainDepth(o.Get("meta").Text(), len(r.Support)), r.Missing&^Depth
	}
	return nil
}

var atom = regexp.MustCompile(`\w+\([^()]*\)`)

// chainDepth reads RuleBERT's "meta", which says what the hypothesis was made from:
// "inv_rconc_depth_2", "rconc" for the conclusion of a single rule, or "unsat_fact".
// A record without it asks about the end of its chain.
func chainDepth(meta string, rules int) int {
	_, stated, _ := strings.Cut(meta, "depth_")
	switch depth, err := strconv.Atoi(stated); {
	case err == nil:
		return depth
	case strings.Contains(meta, "unsat"), strings.Contains(meta, "fact"):
		return 0
	}
	return rules
}

// oneOrMore returns the items of a list, which a string may hold, or else f itself.
func oneOrMore(f *value) []*value {
	list := f.Unpacked()
	if !list.IsNested() && !f.IsBlank() {
		return []*value{f}
	}
	for _, item := range list.Items() {
		item.Rename(f.Name())
	}
	return list.Items()
}
