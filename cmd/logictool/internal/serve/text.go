package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/extract"
	"github.com/logictool/logictool/problog/ruletaker"
	"github.com/logictool/logictool/problog/ruletaker/english"
)

type generateParams struct{ ruletaker.Options }

// setDefaults names a split, so that two calls never mix the theories of training and test.
func (p *generateParams) setDefaults() {
	p.Options = ruletaker.Options{Theories: 100, Depth: 5, Seed: 1, Split: "train"}
}

func generate(ctx context.Context, p generateParams) (any, error) {
	rows := []json.RawMessage{}
	return &rows, ruletaker.Generate(ctx, p.Options, func(s *ruletaker.Sample) error {
		for _, row := range s.Rows {
			rows = append(rows, row.AppendJSON(nil))
		}
		return nil
	})
}

type solveParams struct {
	Theory    string
	Questions []string
	Adverbs   map[string]float64
	World     string
}

func (s *server) solve(ctx context.Context, p solveParams) (any, error) {
	if strings.TrimSpace(p.Theory) == "" {
		return nil, errors.New("the theory is empty")
	}
	if !slices.Contains([]string{"", "closed", "open"}, p.World) {
		return nil, fmt.Errorf("world must be closed or open, and is %q", p.World)
	}
	var definitions []string
	for word, probability := range p.Adverbs {
		definitions = append(definitions, word+"="+strconv.FormatFloat(probability, 'f', -1, 64))
	}
	adverbs, err := english.ParseAdverbs(definitions)
	if err != nil {
		return nil, err
	}
	labeller := &s.labeller // which keeps the last theory
	if reader := (english.Reader{Adverbs: adverbs, OpenWorld: p.World == "open"}); reader.OpenWorld || len(adverbs) > 0 {
		labeller = &ruletaker.Labeller{Reader: reader}
	}
	results, err := labeller.Report(ctx, p.Theory, p.Questions...)
	return append([]ruletaker.Result{}, results...), err
}

func (s *server) extract(ctx context.Context, p struct{ Texts []string }) (any, error) {
	x, err := s.extractor()
	if err != nil {
		return nil, err
	}
	paths, err := x.Extract(ctx, p.Texts...)
	atoms := []extract.Path{}
	for _, path := range paths {
		atoms = append(atoms, append(extract.Path{}, path...))
	}
	return atoms, err
}

type augmentParams struct {
	Text  string
	Max   int
	Seed  uint64
	Logic string
}

func (p *augmentParams) setDefaults() {
	p.Max, p.Seed, p.Logic = augment.DefaultMax, 1, augment.Sound.String()
}

func (s *server) augment(ctx context.Context, p augmentParams) (any, error) {
	logic, ok := map[string]augment.Logic{augment.Sound.String(): augment.Sound, augment.Paper.String(): augment.Paper}[p.Logic]
	if !ok {
		return nil, fmt.Errorf("logic must be sound or paper, and is %q", p.Logic)
	}
	x, err := s.extractor()
	if err != nil {
		return nil, err
	}
	augmenter, err := augment.New(x, augment.Options{Logic: logic, Max: p.Max, Seed: p.Seed})
	if err != nil {
		return nil, err
	}
	variants, err := augmenter.Text(ctx, p.Text)
	texts := []string{}
	for _, v := range variants {
		texts = append(texts, v.Text)
	}
	return texts, err
}
