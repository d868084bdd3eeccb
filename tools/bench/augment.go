package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/logictool/logictool/augment"
	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/extract"
)

func init() {
	register("augment", "FILE (ReClor's train.json): logictool augment against prose's tagger, and its coverage", func(ctx context.Context, args []string) error {
		if err := againstProse(ctx, args, "augment"); err != nil {
			return err
		}
		return coverage(ctx, args[0])
	})
}

// formTypes are ReClor's questions about technique, role, and parallel reasoning or flaws.
var formTypes = []string{"11", "12", "14", "15"}

// coverage prints how many contexts, and how many of those that state a condition, get a changed path.
func coverage(ctx context.Context, path string) error {
	in, err := dataset.Open(path, dataset.Options{})
	if err != nil {
		return err
	}
	defer in.Close()
	x, err := extract.New()
	if err != nil {
		return err
	}
	a, err := augment.New(x, augment.Options{})
	if err != nil {
		return err
	}
	conditional := func(atom extract.Atom) bool {
		return (atom.Category == extract.SA || atom.Category == extract.NA) && !atom.Quoted
	}
	plain := func(atom extract.Atom) bool {
		return conditional(atom) && slices.Contains([]string{"If", "OnlyIf", "Unless"}, atom.Symbol)
	}
	groups := []struct {
		name           string
		has            func(extract.Atom) bool
		total, changed int
	}{
		{name: "any atom", has: func(extract.Atom) bool { return true }},
		{name: "any SA or NA atom", has: conditional},
		{name: "if, only if or unless", has: plain},
		{name: "the same, joining two whole clauses", has: func(atom extract.Atom) bool {
			return plain(atom) && atom.Exact && atom.Args[0].Clause && atom.Args[1].Clause
		}},
	}
	for q, err := range in.Questions() {
		if err != nil {
			return err
		}
		if slices.Contains(formTypes, q.Type) {
			continue
		}
		paths, err := x.Extract(ctx, q.Context)
		if err != nil {
			return err
		}
		variants, err := a.Question(ctx, q)
		if err != nil {
			return err
		}
		for i := range groups {
			if g := &groups[i]; slices.ContainsFunc(paths[0], g.has) {
				if g.total++; slices.ContainsFunc(variants, augment.Variant.Changed) {
					g.changed++
				}
			}
		}
	}
	header("contexts with", "number", "with a changed path")
	for _, g := range groups {
		row(g.name, g.total, fmt.Sprintf("%.1f%%", 100*float64(g.changed)/float64(max(g.total, 1))))
	}
	return nil
}
