package tokenizer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/logictool/logictool/internal/textfile"
)

// maxID is far above any real vocabulary, and keeps sums of ids in range.
const maxID = 1 << 24

// Load reads the tokenizer.json at path.
func Load(path string) (*Tokenizer, error) {
	text, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := Parse([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Parse reads the contents of a tokenizer.json, and keeps data. It refuses, by
// name, any stage that it would not run as the tokenizers library does.
func Parse(data []byte) (*Tokenizer, error) {
	var f file
	err := json.Unmarshal(data, &f)
	// Another model has other fields, so its name explains more than err does.
	switch f.Model.Type {
	case "", "WordPiece", "BPE", "Unigram":
	default:
		return nil, unsupported("model", f.Model.Type, "WordPiece, byte-level BPE and Unigram are")
	}
	if err != nil {
		return nil, explain(data, err)
	}
	t := &Tokenizer{file: data}
	if t.model, err = f.model(); err != nil {
		return nil, err
	}
	if err := f.Normalizer.addTo(&t.normalizers); err != nil {
		return nil, err
	}
	if err := t.setVocabulary(&f); err != nil {
		return nil, err
	}
	if t.layout, err = f.PostProcessor.layout(t.spellings); err != nil {
		return nil, err
	}
	return t, nil
}

func unsupported(stage, name, supported string) error {
	return fmt.Errorf("the tokenizer's %s %q is not supported; %s", stage, name, supported)
}

// explain words an error of encoding/json for someone who knows only the file.
func explain(data []byte, err error) error {
	var syntax *json.SyntaxError
	var kind *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return fmt.Errorf("line %d: not valid JSON: %w", line, err)
	case !errors.As(err, &kind):
		return err
	case kind.Field == "":
		return fmt.Errorf("not a tokenizer: the file holds a JSON %s", kind.Value)
	}
	return fmt.Errorf("%s cannot be a JSON %s", kind.Field, kind.Value)
}

// setVocabulary checks the ids, and sorts the added tokens by when they match.
func (t *Tokenizer) setVocabulary(f *file) error {
	t.spellings = make(map[int32]string, len(f.Model.Vocab.ids))
	name := func(id int32, token string) error {
		if id < 0 || id >= maxID {
			return fmt.Errorf("the token %q has the impossible id %d", token, id)
		}
		if old, ok := t.spellings[id]; ok && old != token {
			return fmt.Errorf("the tokens %q and %q share the id %d", min(old, token), max(old, token), id)
		}
		t.spellings[id], t.size = token, max(t.size, int(id)+1)
		return nil
	}
	for token, id := range f.Model.Vocab.ids {
		if err := name(id, token); err != nil {
			return err
		}
	}
	var raw, normalized []addedToken
	var e encoder
	for _, token := range f.Added {
		if id, ok := f.Model.Vocab.ids[token.Content]; ok && id != token.ID {
			return fmt.Errorf("the token %q has two ids, %d and %d", token.Content, id, token.ID)
		}
		if err := name(token.ID, token.Content); err != nil {
			return err
		}
		list := &raw
		if token.Normalized {
			e.input.set(token.Content)
			list, token.Content = &normalized, string(t.normalizers.apply(&e, e.input).bytes)
		}
		if token.Content != "" {
			*list = append(*list, token)
		}
	}
	t.raw.add(raw)
	t.normalized.add(normalized)
	return nil
}
