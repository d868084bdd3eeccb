package tokenizer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRefusals(t *testing.T) {
	words, bytes := wordPieceFile(), bpeFile()
	template := edit(words, "post_processor", templateProcessor)
	for want, file := range map[string][]byte{
		"line 1: not valid JSON":          nil,
		"line 6: not valid JSON":          blankFile[:90],
		"the file holds a JSON array":     []byte("[]"),
		"model.vocab is missing":          []byte(`{"model_type": "bert"}`),
		"added_tokens cannot be a JSON":   edit(words, "added_tokens", "1"),
		"Unigram needs Metaspace":         []byte(`{"model": {"unk_id": 0, "vocab": [["a", -1.5]]}}`),
		"unk_id must be":                  edit(unigramFile(), "model.unk_id", "99"),
		"byte_fallback":                   edit(unigramFile(), "model.byte_fallback", "true"),
		"entry 1 of model.vocab":          edit(unigramFile(), "model.vocab", `[["a"]]`),
		`pattern "a+"`:                    edit(words, "normalizer", `{"type": "Replace", "pattern": {"Regex": "a+"}}`),
		`normalizer "Nmt"`:                edit(words, "normalizer", sequence("normalizers", `{"type": "Nmt"}`)),
		`model "WordLevel"`:               edit(words, "model.type", `"WordLevel"`),
		"charsmap is cut short":           edit(words, "normalizer", `{"type": "Precompiled"}`),
		`pre-tokenizer "Whitespace"`:      edit(words, "pre_tokenizer.type", `"Whitespace"`),
		`pre-tokenizer "Metaspace"`:       edit(bytes, "pre_tokenizer.type", `"Metaspace"`),
		`post-processor "Other"`:          edit(words, "post_processor.type", `"Other"`),
		"without use_regex":               edit(bytes, "pre_tokenizer.use_regex", "false"),
		"dropout":                         edit(bytes, "model.dropout", "0.1"),
		"prefix or suffix":                edit(bytes, "model.end_of_word_suffix", `"</w>"`),
		"no token for byte 0x00":          edit(bytes, "model.vocab", `{"a": 0}`),
		`merge 1 needs "zz"`:              edit(bytes, "model.merges", `["z z"]`),
		"is not a pair":                   edit(bytes, "model.merges", `[["a", "b", "c"]]`),
		`unknown token "?"`:               edit(words, "model.unk_token", `"?"`),
		"must be positive":                edit(words, "model.max_input_chars_per_word", "0"),
		"impossible id -1":                edit(words, "model.vocab.we", "-1"),
		`"[PAD]" and "we" share the id 0`: edit(words, "model.vocab.we", "0"),
		`"[SEP]" has two ids`:             edit(words, "model.vocab.[SEP]", "99"),
		"adds no special tokens":          edit(bytes, "post_processor.type", `"ByteLevel"`),
		"needs cls and sep":               edit(words, "post_processor.cls", `["[CLS]"]`),
		"special token -2 is not in":      edit(words, "post_processor.cls", `["[CLS]", -2]`),
		`"end" needs exactly one id`:      edit(template, "post_processor.special_tokens", "{}"),
		`should hold "AB"`:                edit(template, "post_processor.pair", "[]"),
	} {
		path := filepath.Join(t.TempDir(), "tokenizer.json")
		if err := os.WriteFile(path, file, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the path and %q", err, want)
		}
	}
}

// The files of the first models on the hub do not name their model's type.
func TestUntypedModels(t *testing.T) {
	for want, file := range map[string][]byte{"it rain": wordPieceFile(), "it Ġrain": bpeFile()} {
		tok := parse(t, edit(file, "model.type", "null"))
		if got := spell(tok, tok.Encode("it rain").IDs); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range variants() {
		f.Add(file, "[SEP] Modus <X> <mask> it's raining, café 雨")
	}
	f.Fuzz(func(t *testing.T, file []byte, s string) {
		if tok, err := Parse(file); err == nil {
			checkEncoding(t, tok, s)
		}
	})
}
