package tokenizer

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func parse(t testing.TB, file []byte) *Tokenizer {
	t.Helper()
	tok, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return tok
}

func marshal(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// edit returns file with each dotted path set to the JSON that follows it.
func edit(file []byte, changes ...string) []byte {
	for ; len(changes) > 0; changes = changes[2:] {
		var object map[string]json.RawMessage
		if err := json.Unmarshal(file, &object); err != nil {
			panic(err)
		}
		if key, rest, nested := strings.Cut(changes[0], "."); nested {
			object[key] = edit(object[key], rest, changes[1])
		} else {
			object[key] = json.RawMessage(changes[1])
		}
		file = []byte(marshal(object))
	}
	return file
}

func numbered(tokens []string) string {
	ids := map[string]int{}
	for i, token := range tokens {
		ids[token] = i
	}
	return marshal(ids)
}

func bertNormalizerFile(lower bool, stripAccents string) string {
	return fmt.Sprintf(`{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
		"lowercase": %t, "strip_accents": %s}`, lower, stripAccents)
}

var wordPieces = strings.Fields(`[PAD] [UNK] [CLS] [SEP] [MASK] we We walk un unless ##less ##l ##s it rain
	##ing cafe café 雨 下 . , [ ] ' s sep a b ##a ##b 1`)

func wordPieceFile() []byte { return edit(blankFile, "model.vocab", numbered(wordPieces)) }

// The merges never lead to "abc", since "b c" comes before "a b".
var bpeMerges = []string{"Ġ r", "a i", "ai n", "Ġr ain", "' s", "i t", "Ġ it", "Ġ Ġ", "Ã ©", "b c", "a b", "ab c", "a a"}

func bpeTokens() []string {
	tokens := []string{"<s>", "</s>", "<mask>"}
	for _, r := range byteAlphabet() {
		tokens = append(tokens, string(r))
	}
	for _, merge := range bpeMerges {
		tokens = append(tokens, strings.ReplaceAll(merge, " ", ""))
	}
	return tokens
}

func bpeFile() []byte {
	return fmt.Appendf(nil, `{
		"added_tokens": %s,
		"pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true},
		"post_processor": {"type": "RobertaProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1],
			"trim_offsets": true, "add_prefix_space": false},
		"model": {"type": "BPE", "vocab": %s, "merges": %s}}`,
		marshal([]addedToken{
			{ID: 0, Content: "<s>", Special: true},
			{ID: 1, Content: "</s>", Special: true},
			{ID: 2, Content: "<mask>", Special: true, LStrip: true},
		}), numbered(bpeTokens()), marshal(bpeMerges))
}

// withAdded adds tokens such as a user adds for the terms of a field.
func withAdded(content []byte) []byte {
	var f file
	if err := json.Unmarshal(content, &f); err != nil {
		panic(err)
	}
	n := int32(len(f.Model.Vocab.ids))
	return edit(content, "added_tokens", marshal(append(f.Added,
		addedToken{ID: n, Content: "Modus", Normalized: true},
		addedToken{ID: n + 1, Content: "modus ponens", Normalized: true},
		addedToken{ID: n + 2, Content: "iff", SingleWord: true},
		addedToken{ID: n + 3, Content: "<X>", LStrip: true, RStrip: true},
	)))
}

// charsmapFile compiles a trie in which each node has 256 places of its own for its children.
func charsmapFile(replacements ...string) string {
	trie, texts := make([]uint32, 512), []byte(nil)
	trie[0] = 256 << 10
	for ; len(replacements) > 0; replacements = replacements[2:] {
		node, children := uint32(0), uint32(256)
		for _, c := range []byte(replacements[0]) {
			if node = children ^ uint32(c); trie[node] == 0 {
				trie[node] = (node^uint32(len(trie)))<<10 | uint32(c)
				trie = append(trie, make([]uint32, 256)...)
			}
			children = node ^ trie[node]>>10
		}
		trie[node] |= 1 << 8
		trie[children] = 1<<31 | uint32(len(texts))
		texts = append(append(texts, replacements[1]...), 0)
	}
	file, _ := binary.Append(nil, binary.LittleEndian, append([]uint32{4 * uint32(len(trie))}, trie...))
	return fmt.Sprintf(`{"type": "Precompiled", "precompiled_charsmap": %s}`, marshal(append(file, texts...)))
}

const (
	metaspaceFile  = `{"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always"}`
	trimBothEnds   = `{"type": "Strip", "strip_left": true, "strip_right": true}`
	collapseSpaces = `{"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "}`
)

func sequence(key string, steps ...string) string {
	return fmt.Sprintf(`{"type": "Sequence", %q: [%s]}`, key, strings.Join(steps, ", "))
}

// unigramFile has the stages of DeBERTa-v3. "▁rain ing" is likelier than the greedy "▁raini n g".
func unigramFile() []byte {
	charsmap := charsmapFile("ﬁ", "fi", "e\u0301", "é", "\n", " ", "\r", " ", "\u00a0", " ")
	return fmt.Appendf(nil, `{"added_tokens": %s, "normalizer": %s, "pre_tokenizer": %s,
		"post_processor": {"type": "BertProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
		"model": {"type": "Unigram", "unk_id": 2, "vocab": [["<s>", 0], ["</s>", 0], ["<unk>", 0], ["▁", -2], ["▁it", -3],
			["▁rain", -4], ["▁raini", -4], ["ing", -3], ["n", -3], ["g", -3], ["s", -3], ["fi", -5], ["é", -5], ["a", -3], ["s▁it", -1]]}}`,
		marshal([]addedToken{{ID: 0, Content: "<s>", Special: true}, {ID: 1, Content: "</s>", Special: true}}),
		sequence("normalizers", trimBothEnds, charsmap, collapseSpaces), metaspaceFile)
}

const templateProcessor = `{"type": "TemplateProcessing",
	"single": [{"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "end", "type_id": 0}}],
	"pair": [{"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "end", "type_id": 2}}, {"Sequence": {"id": "B", "type_id": 1}}],
	"special_tokens": {"end": {"id": "end", "ids": [1], "tokens": ["end"]}}}`

// variants are small files that between them use every supported setting.
func variants() map[string][]byte {
	var pairs [][]string
	for _, merge := range bpeMerges {
		pairs = append(pairs, strings.Split(merge, " "))
	}
	return map[string][]byte{
		"uncased":          wordPieceFile(),
		"cased":            edit(wordPieceFile(), "normalizer", bertNormalizerFile(false, "null")),
		"cased, no accent": edit(wordPieceFile(), "normalizer", bertNormalizerFile(false, "true")),
		"uncased, accents": edit(wordPieceFile(), "normalizer", bertNormalizerFile(true, "false")),
		"not cleaned":      edit(wordPieceFile(), "normalizer.clean_text", "false", "normalizer.handle_chinese_chars", "false"),
		"no normaliser":    edit(wordPieceFile(), "normalizer", "null"),
		"short words":      edit(wordPieceFile(), "model.max_input_chars_per_word", "4"),
		"template":         edit(wordPieceFile(), "post_processor", templateProcessor),
		"added words":      withAdded(wordPieceFile()),
		"bytes":            bpeFile(),
		"added bytes":      withAdded(bpeFile()),
		"merges as pairs":  edit(bpeFile(), "model.merges", marshal(pairs), "model.ignore_merges", "true"),
		"untrimmed":        edit(bpeFile(), "post_processor.trim_offsets", "false"),
		"prefix space":     edit(bpeFile(), "pre_tokenizer.add_prefix_space", "true", "post_processor.add_prefix_space", "true"),
		"prefix, trimmed":  edit(bpeFile(), "pre_tokenizer.add_prefix_space", "true"),
		"composed":         edit(bpeFile(), "normalizer", `{"type": "NFC"}`),
		"unigram":          unigramFile(),
		"added pieces":     withAdded(unigramFile()),
		"unsplit":          edit(unigramFile(), "pre_tokenizer.split", "false", "pre_tokenizer.prepend_scheme", `"first"`),
		"split at spaces":  edit(unigramFile(), "pre_tokenizer", sequence("pretokenizers", `{"type": "WhitespaceSplit"}`, metaspaceFile)),
		"no charsmap": edit(unigramFile(), "normalizer", sequence("normalizers", `{"type": "Lowercase"}`,
			`{"type": "Replace", "pattern": {"Regex": "\\s{2,}|[\\n\\r\\t]"}, "content": " "}`,
			`{"type": "Replace", "pattern": {"String": "''"}, "content": "a"}`, `{"type": "NFKC"}`)),
		"sequence": edit(bpeFile(), "post_processor", `{"type": "Sequence", "processors": [
			{"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true}, `+templateProcessor+`]}`),
	}
}
