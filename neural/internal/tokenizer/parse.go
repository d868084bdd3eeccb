package tokenizer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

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
	case "", "WordPiece", "BPE":
	default:
		return nil, unsupported("model", f.Model.Type, "WordPiece and byte-level BPE are")
	}
	if err != nil {
		return nil, explain(data, err)
	}
	t := &Tokenizer{file: data}
	if t.model, err = f.model(); err != nil {
		return nil, err
	}
	if t.normalizer, err = f.normalizer(); err != nil {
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
	case kind.Field == "model.vocab" && kind.Value == "array": // old files name no model
		return unsupported("model", "Unigram", "WordPiece and byte-level BPE are")
	case kind.Field == "":
		return fmt.Errorf("not a tokenizer: the file holds a JSON %s", kind.Value)
	}
	return fmt.Errorf("%s cannot be a JSON %s", kind.Field, kind.Value)
}

// file is tokenizer.json.
type file struct {
	Added      []addedToken `json:"added_tokens"`
	Normalizer *struct {
		Type         string `json:"type"`
		Clean        bool   `json:"clean_text"`
		Ideographs   bool   `json:"handle_chinese_chars"`
		StripAccents *bool  `json:"strip_accents"`
		Lower        bool   `json:"lowercase"`
	} `json:"normalizer"`
	PreTokenizer struct {
		Type        string `json:"type"`
		PrefixSpace bool   `json:"add_prefix_space"`
		UseRegex    *bool  `json:"use_regex"`
	} `json:"pre_tokenizer"`
	PostProcessor processorFile `json:"post_processor"`
	Model         modelFile     `json:"model"`
}

type modelFile struct {
	Type         string           `json:"type"`
	Vocab        map[string]int32 `json:"vocab"`
	Prefix       string           `json:"continuing_subword_prefix"`
	Unknown      string           `json:"unk_token"`
	MaxWord      int              `json:"max_input_chars_per_word"`
	Merges       []mergeFile      `json:"merges"`
	Suffix       string           `json:"end_of_word_suffix"`
	Dropout      float64          `json:"dropout"`
	IgnoreMerges bool             `json:"ignore_merges"`
}

// A mergeFile is written as "a b" or as ["a", "b"].
type mergeFile [2]string

func (m *mergeFile) UnmarshalJSON(data []byte) error {
	var joined string
	var parts []string
	if json.Unmarshal(data, &joined) == nil {
		parts = strings.Split(joined, " ")
	} else if json.Unmarshal(data, &parts) != nil {
		parts = nil
	}
	if len(parts) != 2 {
		return fmt.Errorf("the merge %.60q is not a pair of tokens", data)
	}
	*m = mergeFile(parts)
	return nil
}

func (f *file) model() (model, error) {
	m, pre := &f.Model, f.PreTokenizer
	switch {
	case len(m.Vocab) == 0:
		return nil, errors.New("not a tokenizer: model.vocab is missing or empty")
	case m.Type == "WordPiece" || m.Type == "" && m.Merges == nil:
		if pre.Type != "BertPreTokenizer" {
			return nil, unsupported("pre-tokenizer", pre.Type, "WordPiece needs BertPreTokenizer")
		}
		return newWordPiece(m)
	case pre.Type != "ByteLevel":
		return nil, unsupported("pre-tokenizer", pre.Type, "BPE needs ByteLevel")
	case pre.UseRegex != nil && !*pre.UseRegex:
		return nil, errors.New("ByteLevel without use_regex is not supported")
	}
	return newBPE(m, pre.PrefixSpace)
}

func (f *file) normalizer() (normalizer, error) {
	n := f.Normalizer
	if n == nil {
		return normalizer{}, nil
	}
	if n.Type != "BertNormalizer" {
		return normalizer{}, unsupported("normalizer", n.Type, "BertNormalizer is")
	}
	strip := n.Lower
	if n.StripAccents != nil {
		strip = *n.StripAccents
	}
	return normalizer{clean: n.Clean, ideographs: n.Ideographs, stripAccents: strip, lower: n.Lower}, nil
}

// setVocabulary checks the ids, and sorts the added tokens by when they match.
func (t *Tokenizer) setVocabulary(f *file) error {
	t.spellings = make(map[int32]string, len(f.Model.Vocab))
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
	for token, id := range f.Model.Vocab {
		if err := name(id, token); err != nil {
			return err
		}
	}
	var raw, normalized []addedToken
	var e encoder
	for _, token := range f.Added {
		if id, ok := f.Model.Vocab[token.Content]; ok && id != token.ID {
			return fmt.Errorf("the token %q has two ids, %d and %d", token.Content, id, token.ID)
		}
		if err := name(token.ID, token.Content); err != nil {
			return err
		}
		list := &raw
		if token.Normalized {
			list, token.Content = &normalized, string(t.normalizer.normalize(&e, token.Content))
		}
		if token.Content != "" {
			*list = append(*list, token)
		}
	}
	t.raw.add(raw)
	t.normalized.add(normalized)
	return nil
}
