package ground

import (
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/logictool/logictool/problog/internal/term"
)

//go:embed library/*.pl
var library embed.FS

// A module is a file that begins with :- module(Name, Exports). Each predicate
// that it defines is renamed to 'Name:predicate', and an import is a link to
// that, which a program's own clauses take the place of.
type module struct {
	name    string
	exports []term.Term // Name/Arity
	defined map[*predicate]bool
}

func (db *Database) declaredModule(statements []statement) *module {
	if len(statements) == 0 {
		return nil
	}
	directive, ok := db.Terms.Match(statements[0].term, ":-", 1)
	if !ok {
		return nil
	}
	args, ok := db.Terms.Match(directive[0], "module", 2)
	if !ok {
		return nil
	}
	m := &module{name: db.show(args[0]), defined: map[*predicate]bool{}}
	m.exports, _ = db.Terms.Items(args[1])
	for _, export := range m.exports {
		if db.indicated(export) == nil {
			fail(statements[0].pos, "GroundingError", "A module exports Name/Arity, not '%s'", db.show(export))
		}
	}
	for _, st := range statements[1:] {
		heads, _ := db.splitClause(st.term)
		for _, head := range heads {
			if args, ok := db.Terms.Match(head, "::", 2); ok {
				head = args[1]
			}
			if head, _ = db.unnegate(head); db.Terms.Callable(head) {
				m.defined[db.predicateOf(head)] = true
			}
		}
	}
	return m
}

// indicated returns the predicate of Name/Arity, or nil if t is not of that form.
func (db *Database) indicated(t term.Term) *predicate {
	args, ok := db.Terms.Match(t, "/", 2)
	if !ok || db.Terms.Kind(args[0]) != term.Atom || db.Terms.Kind(args[1]) != term.Int {
		return nil
	}
	return db.predicate(args[0], int(db.Terms.IntValue(args[1])))
}

func (m *module) qualify(db *Database, name term.Term) term.Term {
	return db.Terms.Atom(m.name + ":" + db.Terms.Text(name))
}

func (m *module) qualifyClause(db *Database, s *source) {
	for i, head := range s.heads {
		s.heads[i] = m.qualifyGoal(db, head)
	}
	s.body = m.qualifyGoal(db, s.body)
}

// qualifyGoal renames the calls in a goal that are to the module's own predicates.
func (m *module) qualifyGoal(db *Database, t term.Term) term.Term {
	if m == nil || !db.Terms.Callable(t) {
		return t
	}
	name, args := db.Terms.Split(t)
	p := db.predicate(name, len(args))
	if m.defined[p] {
		return db.Terms.Compound(m.qualify(db, name), args...)
	}
	if p.builtin == nil {
		return t
	}
	args = slices.Clone(args)
	for i, mode := range p.builtin.modes {
		if mode == 'c' {
			args[i] = m.qualifyGoal(db, args[i])
		}
	}
	return db.Terms.Compound(name, args...)
}

func (db *Database) importAs(m *module, export *predicate, name term.Term) {
	p, own := db.predicate(name, export.arity), db.predicate(m.qualify(db, export.name), export.arity)
	if own.builtin != nil && len(p.clauses) == 0 {
		p.builtin = own.builtin
	}
	p.imported, db.analysed = own, false
}

func (db *Database) importAll(m *module) {
	for _, export := range m.exports {
		p := db.indicated(export)
		db.importAs(m, p, p.name)
	}
}

// useModule is use_module/1,2.
func useModule(e *engine, g *goal) bool {
	db, m := e.db, e.consult(e.resolve(g.args[0]))
	if m == nil {
		return true
	}
	if len(g.args) == 1 {
		db.importAll(m)
		return true
	}
	wanted, _ := e.terms.Items(e.resolve(g.args[1]))
	if args, ok := e.terms.Match(e.resolve(g.args[1]), "except", 1); ok {
		unwanted, _ := e.terms.Items(args[0])
		wanted = slices.DeleteFunc(slices.Clone(m.exports), func(t term.Term) bool { return slices.Contains(unwanted, t) })
	}
	for _, t := range wanted {
		name := term.None
		if args, ok := e.terms.Match(t, "as", 2); ok && e.terms.Kind(args[1]) == term.Atom {
			t, name = args[0], args[1]
		}
		if !slices.Contains(m.exports, t) {
			e.fail("GroundingError", "Imported predicate %s not defined in module %s", db.show(t), m.name)
		}
		p := db.indicated(t)
		if name == term.None {
			name = p.name
		}
		db.importAs(m, p, name)
	}
	return true
}

// consultAll is consult/1 and [File, ...].
func consultAll(e *engine, g *goal) bool {
	files, tail := e.terms.Items(e.resolve(g.term))
	if len(files) == 0 {
		files, tail = e.terms.Items(e.resolve(g.args[0]))
	}
	if tail != term.Nil {
		files = append(files, tail)
	}
	for _, file := range files {
		if m := e.consult(file); m != nil {
			e.db.importAll(m)
		}
	}
	return true
}

// remember notes that a file is loaded, and reports whether it was before.
func (db *Database) remember(name string) bool {
	if db.files == nil {
		db.files = map[string]*module{}
	}
	_, before := db.files[filepath.Clean(name)]
	if !before {
		db.files[filepath.Clean(name)] = nil
	}
	return before
}

// consult loads a file or library(Name) unless it is loaded, and returns its module.
func (e *engine) consult(spec term.Term) *module {
	var name, text string
	embedded := false
	if args, ok := e.terms.Match(spec, "library", 1); ok {
		base := e.fileName(args[0])
		data, err := library.ReadFile("library/" + strings.TrimSuffix(base, ".pl") + ".pl")
		if embedded = err == nil; embedded {
			name, text = "library("+strings.TrimSuffix(base, ".pl")+")", string(data)
		} else {
			name, text = e.readFile(base, e.db.LibraryPath...)
		}
	} else {
		name, text = e.readFile(e.fileName(spec), filepath.Dir(e.pos().File))
	}
	if !e.db.remember(name) {
		e.db.files[name] = e.load(name, text, embedded, false)
	}
	return e.db.files[name]
}

func (e *engine) fileName(t term.Term) string {
	if kind := e.terms.Kind(t); kind != term.Atom && kind != term.String {
		e.fail("CallModeError", "Invalid argument types for call to 'consult/1': %s is not a file name", e.db.show(t))
	}
	name := e.terms.Text(t)
	if strings.HasSuffix(name, ".py") {
		e.fail("UnsupportedFeature", "Python externs are not supported: '%s'", name)
	}
	return name
}

// readFile returns the path and the text of name or name.pl, from the first of
// the folders that has it.
func (e *engine) readFile(name string, folders ...string) (path, text string) {
	if e.db.ReadFile == nil {
		e.fail("ConsultError", "This program may not read files, so not '%s'", name)
	}
	fault := fs.ErrNotExist
	for _, folder := range folders {
		if path = filepath.Clean(name); !filepath.IsAbs(name) {
			path = filepath.Join(folder, name)
		}
		for _, suffix := range []string{"", ".pl", ".py"} {
			text, err := e.db.ReadFile(path + suffix)
			switch {
			case err == nil && suffix == ".py":
				e.fail("UnsupportedFeature", "Python externs are not supported: '%s.py'", name)
			case err == nil:
				return path + suffix, text
			case !errors.Is(err, fs.ErrNotExist):
				fault = err
			}
		}
	}
	e.fail("ConsultError", "Can not read '%s': %v", name, fault)
	return "", ""
}
