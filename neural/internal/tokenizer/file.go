package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// file is tokenizer.json.
type file struct {
	Added         []addedToken     `json:"added_tokens"`
	Normalizer    normalizerFile   `json:"normalizer"`
	PreTokenizer  preTokenizerFile `json:"pre_tokenizer"`
	PostProcessor processorFile    `json:"post_processor"`
	Model         modelFile        `json:"model"`
}

type preTokenizerFile struct {
	Type  string             `json:"type"`
	Steps []preTokenizerFile `json:"pretokenizers"`

	PrefixSpace bool  `json:"add_prefix_space"`
	UseRegex    *bool `json:"use_regex"`

	Marker  string `json:"replacement"`
	Prepend string `json:"prepend_scheme"`
	Split   *bool  `json:"split"`
}

type modelFile struct {
	Type  string    `json:"type"`
	Vocab vocabFile `json:"vocab"`

	Prefix  string `json:"continuing_subword_prefix"`
	Unknown string `json:"unk_token"`
	MaxWord int    `json:"max_input_chars_per_word"`

	Merges       []mergeFile `json:"merges"`
	Suffix       string      `json:"end_of_word_suffix"`
	Dropout      float64     `json:"dropout"`
	IgnoreMerges bool        `json:"ignore_merges"`

	UnknownID    *int32 `json:"unk_id"`
	ByteFallback bool   `json:"byte_fallback"`
}

// A vocabFile is written as {"a": 0}, or for Unigram as [["a", -1.5]] in the order of the ids.
type vocabFile struct {
	ids    map[string]int32
	scores []float64
}

func (v *vocabFile) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &v.ids)
	}
	var list [][2]any
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	v.ids = make(map[string]int32, len(list))
	for id, entry := range list {
		token, isText := entry[0].(string)
		score, isNumber := entry[1].(float64)
		if !isText || !isNumber {
			return fmt.Errorf("entry %d of model.vocab is not a token with its score", id+1)
		}
		v.ids[token], v.scores = int32(id), append(v.scores, score)
	}
	return nil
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

// model goes by the fields where the file names no type, as the first ones on the hub do not.
func (f *file) model() (model, error) {
	m, pre := &f.Model, f.PreTokenizer
	switch {
	case len(m.Vocab.ids) == 0:
		return nil, errors.New("not a tokenizer: model.vocab is missing or empty")
	case m.Vocab.scores != nil:
		words, err := pre.metaspace()
		if err != nil {
			return nil, err
		}
		return newUnigram(m, f.Added, words)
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

func (p preTokenizerFile) metaspace() (m metaspace, err error) {
	if len(p.Steps) == 2 && p.Steps[0].Type == "WhitespaceSplit" {
		m.dropSpace, p.Steps = true, p.Steps[1:]
	}
	if len(p.Steps) == 1 {
		p = p.Steps[0]
	}
	if p.Type != "Metaspace" || utf8.RuneCountInString(p.Marker) != 1 {
		return m, unsupported("pre-tokenizer", p.Type, "Unigram needs Metaspace, alone or after WhitespaceSplit")
	}
	m.marker, m.prepend, m.split = []byte(p.Marker), p.Prepend, p.Split == nil || *p.Split
	if p.Prepend == "" && p.PrefixSpace { // as older files say it
		m.prepend = "always"
	}
	return m, nil
}
