package dataset

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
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
	dst = appendString(append(dst, `{"context":`...), r.Context)
	dst = appendString(append(dst, `,"facts_sentence":`...), r.Facts)
	dst = appendString(append(dst, `,"hypothesis_sentence":`...), r.Question)
	dst = appendFloat(append(dst, `,"hyp_weight":`...), r.Proba)
	dst = strconv.AppendBool(append(dst, `,"output":`...), r.Label)
	dst = appendArray(append(dst, `,"rule":`...), r.Rules, appendString)
	dst = appendArray(append(dst, `,"rule_support":`...), r.Support, appendFloat)
	dst = append(dst, `,"solution":{`...)
	for i, atom := range slices.Sorted(maps.Keys(c.Solution)) {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendFloat(append(appendString(dst, atom), ':'), c.Solution[atom])
	}
	dst = appendString(append(dst, `},"evidence":`...), strings.Join(c.Evidence, "\t ==>\n"))
	if r.ID != "" {
		dst = appendString(append(dst, `,"id":`...), r.ID)
	}
	return r.appendProof(dst)
}

// readChain fills in the rules of a RuleBERT record, its symbolic fields and its depth.
func readChain(o object, r *Row) error {
	for _, rule := range oneOrMore(o.get("rule")) {
		r.Rules = append(r.Rules, rule.text())
	}
	for _, support := range oneOrMore(o.get("rulesupport")) {
		p, err := parseProba(support)
		if err != nil {
			return err
		}
		r.Support = append(r.Support, p)
	}
	unquoted := func(f field) string { return strings.ReplaceAll(f.text(), `"`, "") }
	if hypothesis := unquoted(o.get("hypothesis")); atom.MatchString(hypothesis) {
		r.Hypothesis, r.Atoms = hypothesis, atom.FindAllString(unquoted(o.get("facts")), -1)
	}
	if r.Support != nil && !r.Has(Depth) {
		r.Depth, r.Missing = chainDepth(o.get("meta").text(), len(r.Support)), r.Missing&^Depth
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
func oneOrMore(f field) []field {
	switch {
	case f.blank():
		return nil
	case f.value.Type != gjson.JSON && !strings.HasPrefix(f.text(), "["):
		return []field{f}
	}
	items := listItems(f).items
	for i := range items {
		items[i].name = f.name
	}
	return items
}
