package connectives

import (
	"context"
	_ "embed"
	"strings"

	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/logic"
)

//go:embed entail.pl
var entailSource string

// A literal is a variable, numbered from 1, or with a minus sign its denial.
type literal int

// An atom is the meaning of a sentence: a → b for SA, and b → a for NA.
type atom struct {
	category extract.Category
	a, b     literal
}

// A judge decides entailment, by entail.pl.
type judge struct{ query *logic.Stmt }

func newJudge(ctx context.Context) (judge, error) {
	p := logic.New()
	if err := p.Exec(ctx, entailSource); err != nil {
		return judge{}, err
	}
	query, err := p.Prepare("answers(?, ?, Places)")
	return judge{query}, err
}

// answers returns the places of the options that follow from the premises.
func (j judge) answers(ctx context.Context, premises, options []atom) ([]int, error) {
	var places []int
	err := j.query.QueryRow(ctx, terms(premises), terms(options)).Scan(&places)
	return places, err
}

func terms(atoms []atom) [][]any {
	list := make([][]any, len(atoms))
	for i, a := range atoms {
		list[i] = []any{strings.ToLower(a.category.String()), int(a.a), int(a.b)}
	}
	return list
}
