package dataset

import (
	"encoding/json"
	"strconv"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

// RowHeader is the line that goes before rows from [Row.AppendCSV].
const RowHeader = "context,question,label,proba,depth,complex\n"

// AppendCSV appends r to dst as a line with the published columns of RuleTaker-pro.
func (r Row) AppendCSV(dst []byte) []byte {
	cells := []string{r.Context, r.Question, pythonBool(r.Label), string(number(r.Proba)), strconv.Itoa(r.Depth), pythonBool(r.Complex)}
	for i, c := range []Column{Label, Proba, Depth, Complex} {
		if !r.Has(c) {
			cells[2+i] = ""
		}
	}
	return appendRow(dst, cells, ',')
}

func pythonBool(b bool) string {
	if b {
		return "True"
	}
	return "False"
}

// AppendJSON appends r to dst as a line of JSON Lines: the published columns,
// with id, derivable and steps.
func (r Row) AppendJSON(dst []byte) []byte {
	return appendLine(dst, &struct {
		ID       string       `json:"id,omitempty"`
		Context  string       `json:"context"`
		Question string       `json:"question"`
		Label    *bool        `json:"label,omitempty"`
		Proba    *json.Number `json:"proba,omitempty"`
		proofJSON
	}{r.ID, r.Context, r.Question, ifSet(r.Has(Label), r.Label), ifSet(r.Has(Proba), number(r.Proba)), r.proofJSON()})
}

// appendLine is for the types of this package, which can always be encoded.
func appendLine(dst []byte, v any) []byte {
	dst, _ = jsontree.AppendLine(dst, v)
	return dst
}

func number(f float64) json.Number { return jsontree.Float(f, 64) }

func ifSet[T any](set bool, v T) *T {
	if !set {
		return nil
	}
	return &v
}

type proofJSON struct {
	Depth     *int        `json:"depth,omitempty"`
	Complex   *bool       `json:"complex,omitempty"`
	Derivable *bool       `json:"derivable,omitempty"`
	Steps     *[]stepJSON `json:"steps,omitempty"`
}

func (r Row) proofJSON() proofJSON {
	return proofJSON{ifSet(r.Has(Depth), r.Depth), ifSet(r.Has(Complex), r.Complex), ifSet(r.Has(Derivable), r.Derivable), ifSet(r.Has(Steps), encodeSteps(r.Steps))}
}

type stepJSON struct {
	Fact      string        `json:"fact"`
	Proba     json.Number   `json:"proba"`
	Rule      string        `json:"rule"`
	RuleProba json.Number   `json:"rule_proba"`
	Premises  []premiseJSON `json:"premises"`
	Exact     bool          `json:"exact"`
}

type premiseJSON struct {
	Fact    string      `json:"fact"`
	Proba   json.Number `json:"proba"`
	Negated bool        `json:"negated"`
}

func encodeSteps(steps []Step) []stepJSON {
	list := make([]stepJSON, len(steps))
	for i, s := range steps {
		list[i] = stepJSON{s.Fact, number(s.Proba), s.Rule, number(s.RuleProba), make([]premiseJSON, len(s.Premises)), s.Exact}
		for j, p := range s.Premises {
			list[i].Premises[j] = premiseJSON{p.Fact, number(p.Proba), p.Negated}
		}
	}
	return list
}

func decodeSteps(raw string) (steps []Step, ok bool) {
	var list []stepJSON
	ok = json.Unmarshal([]byte(raw), &list) == nil
	proba := func(n json.Number) float64 {
		p, valid := probaOf(string(n))
		ok = ok && valid
		return p
	}
	for _, s := range list {
		step := Step{Fact: s.Fact, Proba: proba(s.Proba), Rule: s.Rule, RuleProba: proba(s.RuleProba), Exact: s.Exact}
		for _, p := range s.Premises {
			step.Premises = append(step.Premises, Premise{p.Fact, proba(p.Proba), p.Negated})
			ok = ok && p.Fact != ""
		}
		steps, ok = append(steps, step), ok && s.Fact != ""
	}
	return steps, ok
}
