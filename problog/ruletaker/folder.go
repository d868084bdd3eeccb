package ruletaker

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/internal/atomicfile"
	"github.com/logictool/logictool/internal/parallel"
	"github.com/logictool/logictool/problog/ruletaker/english"
	"github.com/logictool/logictool/problog/ruletaker/generate"
	"github.com/logictool/logictool/problog/ruletaker/theory"
)

const (
	manifestName = "manifest.json"
	programsName = "problog-programs"
)

// A Folder says where and how [Write] saves a data set.
type Folder struct {
	Path     string
	Force    bool   // replace the files of an earlier run
	Format   string // "jsonl", the default, or "csv"
	Programs bool   // also save each theory as a ProbLog program

	Generator string // the name and version of the program, for the manifest
	Source    string // the name of the file that the theories or rules came from, likewise

	// Progress, if set, is called with the number of theories done since its last call.
	Progress func(theories int)
}

// Write generates a data set as [Generate] does, and saves a file for each
// split, and manifest.json. The folder appears whole or not at all, and memory
// does not grow with its size.
func Write(ctx context.Context, o Options, f Folder) (*Manifest, error) {
	o, err := o.checked()
	if err != nil {
		return nil, err
	}
	if f.Format = cmp.Or(f.Format, "jsonl"); f.Format != "jsonl" && f.Format != "csv" {
		return nil, fmt.Errorf("%w: the format must be jsonl or csv", ErrOptions)
	}
	if f.Format == "csv" && o.Wording == english.Unstated {
		return nil, fmt.Errorf("%w: csv has no column for the probabilities that the wording %s leaves out", ErrOptions, english.Unstated)
	}
	f.Generator = cmp.Or(f.Generator, "logictool")
	if err := o.refuseOtherShard(f.Path); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	dir, err := atomicfile.CreateDir(f.Path, f.Force)
	if err != nil {
		return nil, err
	}
	defer dir.Abort()
	dir.Check = func() error { return o.refuseOtherShard(f.Path) }
	w := &writer{Folder: f, options: &o, dir: dir.Path(), manifest: newManifest(o, f)}
	if err := w.claim(dir); err != nil {
		return nil, err
	}
	if err := w.write(ctx); err != nil {
		if path, ok := errors.AsType[*os.PathError](err); ok && strings.HasPrefix(path.Path, w.dir) {
			path.Path = f.Path + path.Path[len(w.dir):]
		}
		return nil, err
	}
	if err := dir.Commit(); err != nil {
		return nil, err
	}
	return w.manifest, w.removeStalePrograms()
}

// A writer fills a folder. Rows are encoded by the goroutines that make them.
type writer struct {
	Folder
	options  *Options
	dir      string
	manifest *Manifest
	files    []*os.File // for each of manifest.Splits
	spare    sync.Pool  // of *encoded
}

// encoded is a block, ready to be written.
type encoded struct {
	text    [len(generate.Splits)][]byte
	samples []summary
}

func (w *writer) write(ctx context.Context) error {
	if w.Programs {
		if err := os.Mkdir(filepath.Join(w.dir, programsName), 0o777); err != nil {
			return err
		}
	}
	for _, split := range w.manifest.Splits {
		file, err := os.Create(filepath.Join(w.dir, split.File))
		if err != nil {
			return err
		}
		defer file.Close()
		w.files = append(w.files, file)
		if w.Format == "csv" {
			if _, err := file.WriteString(dataset.RowHeader); err != nil {
				return err
			}
		}
	}
	encode := func(b block) (*encoded, error) { return w.encode(ctx, b) }
	if err := parallel.Map(ctx, w.options.blocks(), encode, w.save); err != nil {
		return err
	}
	if m := w.manifest; m.Total.Rows == 0 && len(m.Skipped.Examples) > 0 && w.options.Shards < 2 {
		return fmt.Errorf("%s: no theory can be used; the first, %s: %s", cmp.Or(w.Source, "source"), m.Skipped.Examples[0].ID, m.Skipped.Examples[0].Reason)
	}
	for _, file := range w.files {
		if err := errors.Join(file.Sync(), file.Close()); err != nil {
			return err
		}
	}
	w.manifest.finish()
	text, err := json.MarshalIndent(w.manifest, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(filepath.Join(w.dir, manifestName), append(text, '\n'), false)
}

func (w *writer) encode(ctx context.Context, b block) (*encoded, error) {
	e, ok := w.spare.Get().(*encoded)
	if !ok {
		e = new(encoded)
	}
	number := b.number*blockSize + b.start
	return e, w.options.generate(ctx, b, func(s *Sample) error {
		number++
		split := w.manifest.split(s.Split)
		e.samples = append(e.samples, summarise(s, split))
		if s.Skipped != nil {
			return nil
		}
		for i := range s.Rows {
			switch {
			case w.Format == "csv":
				e.text[split] = s.Rows[i].AppendCSV(e.text[split])
			case w.options.Rules != nil:
				s.chain.Row = s.Rows[i]
				e.text[split] = s.chain.AppendJSON(e.text[split])
			default:
				e.text[split] = s.Rows[i].AppendJSON(e.text[split])
			}
		}
		if !w.Programs {
			return nil
		}
		return s.writePrograms(filepath.Join(w.dir, programsName, strconv.Itoa(number)))
	})
}

// writePrograms saves the sample as ProbLog in stem.pl. Evidence holds for a whole
// program, so a question with evidence gets one of its own, such as stem-q3.pl.
func (s *Sample) writePrograms(stem string) (err error) {
	rows := map[string][]int{}
	for i, q := range s.questions {
		name := stem
		if !q.IsSimple() {
			name += "-q" + strconv.Itoa(i+1)
		}
		rows[name] = append(rows[name], i)
	}
	for name, asked := range rows {
		err = errors.Join(err, os.WriteFile(name+".pl", []byte(s.program(asked)), 0o666))
	}
	return err
}

// program asks some rows, after comments that give their labels.
func (s *Sample) program(rows []int) string {
	var b strings.Builder
	var questions []theory.Question
	for n, i := range rows {
		id := strings.Map(func(r rune) rune {
			if unicode.IsGraphic(r) {
				return r
			}
			return ' '
		}, s.Rows[i].ID)
		fmt.Fprintf(&b, "%% question(%d) is %v in %s: %s\n", n+1, s.Rows[i].Proba, id, s.Rows[i].Question)
		questions = append(questions, s.questions[i])
	}
	return b.String() + s.Theory.Program(questions...)
}

func (w *writer) save(e *encoded) error {
	for i, file := range w.files {
		if _, err := file.Write(e.text[i]); err != nil {
			return err
		}
		e.text[i] = e.text[i][:0]
	}
	for i := range e.samples {
		w.manifest.count(&e.samples[i])
	}
	if w.Progress != nil {
		w.Progress(len(e.samples))
	}
	e.samples = e.samples[:0]
	w.spare.Put(e)
	return nil
}
