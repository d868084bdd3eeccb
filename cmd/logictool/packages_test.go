package main

import (
	"encoding/json"
	"go/doc"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logictool/logictool/internal/testenv"
)

const module = "github.com/logictool/logictool/"

type goPackage struct {
	ImportPath, Name, Dir, Doc               string
	Imports, Deps, TestGoFiles, XTestGoFiles []string
}

func listPackages(t *testing.T) (packages []goPackage) {
	list := exec.CommandContext(t.Context(), testenv.Peer(t, "go"), "list", "-json=ImportPath,Name,Dir,Doc,Imports,Deps,TestGoFiles,XTestGoFiles", "./...")
	list.Dir = root
	out, err := list.Output()
	if err != nil || len(out) == 0 {
		t.Fatal("go list:", err)
	}
	for all := json.NewDecoder(strings.NewReader(string(out))); all.More(); {
		var p goPackage
		if err := all.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func TestPublicPackages(t *testing.T) {
	for _, p := range listPackages(t) {
		if p.Name == "main" || strings.Contains(p.ImportPath, "/internal/") {
			continue
		}
		if !strings.HasPrefix(p.Doc, "Package "+p.Name) {
			t.Errorf("%s has no doc comment", p.ImportPath)
		}
		if !p.hasExample(t) {
			t.Errorf("%s has no Example with output", p.ImportPath)
		}
		linksGorgonia := slices.ContainsFunc(p.Deps, func(path string) bool { return strings.HasPrefix(path, "gorgonia.org/") })
		if linksGorgonia && !strings.Contains(p.ImportPath, "/neural/") {
			t.Errorf("%s links gorgonia", p.ImportPath)
		}
	}
}

func (p goPackage) hasExample(t *testing.T) bool {
	return slices.ContainsFunc(slices.Concat(p.TestGoFiles, p.XTestGoFiles), func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(doc.Examples(file), func(e *doc.Example) bool { return e.Output != "" })
	})
}

// layers is the table of docs/architecture.md. A package imports from its own layer and those below.
var layers = [][]string{
	{"tools"},
	{"cmd"},
	{"neural"},
	{"augment"},
	{"problog/ruletaker"},
	{"problog"},
	{"extract"},
	{"extract/english"},
	{"logic", "dataset", "fixtures"},
	{"internal"},
}

// sealed packages import nothing of ours but what is listed.
var sealed = map[string][]string{
	"extract/english":         {"extract/english"},
	"logic":                   {"logic"},
	"neural/internal/encoder": {"neural/internal/device", "neural/internal/op", "neural/internal/weights", "internal"},
	"dataset":                 {"dataset", "internal"},
}

func isUnder(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
}

// layerOf returns the layer of the nearest folder that is in the table.
func layerOf(t *testing.T, path string) int {
	for ; path != "."; path = filepath.ToSlash(filepath.Dir(path)) {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, path) }); i >= 0 {
			return i
		}
	}
	t.Fatal("a package is in no layer")
	return 0
}

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range listPackages(t) {
		from := strings.TrimPrefix(p.ImportPath, module)
		for _, path := range p.Imports {
			to, isOurs := strings.CutPrefix(path, module)
			if !isOurs {
				continue
			}
			if layerOf(t, to) < layerOf(t, from) {
				t.Errorf("%s imports %s, which is above it", from, to)
			}
			for folder, allowed := range sealed {
				if isUnder(from, folder) && !isUnder(to, allowed...) {
					t.Errorf("%s imports %s, and may import only %v", from, to, allowed)
				}
			}
		}
	}
}
