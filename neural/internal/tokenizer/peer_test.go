package tokenizer

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/logictool/logictool/internal/testenv"
	"github.com/logictool/logictool/neural/internal/hub"
)

var pretrainedNames = []string{
	"sentence-transformers/all-MiniLM-L6-v2",
	"FacebookAI/roberta-base",
	"google-bert/bert-base-uncased",
	"google-bert/bert-base-cased",
	"google-bert/bert-base-multilingual-cased",
	"distilbert/distilbert-base-uncased",
	"cross-encoder/nli-deberta-v3-xsmall",
	"answerdotai/ModernBERT-base",
	"FacebookAI/xlm-roberta-base",
}

func pretrained(t testing.TB, name string) *Tokenizer {
	t.Helper()
	testenv.Pretrained(t)
	model, err := hub.FromEnv(os.Getenv).Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	path, err := model.Tokenizer(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	tok, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return tok
}

func TestPeerOnAwkwardText(t *testing.T) {
	testenv.TorchPython(t)
	texts := slices.Concat(awkwardTexts, randomTexts(5000))
	for _, name := range pretrainedNames {
		t.Run(name, func(t *testing.T) {
			tok := pretrained(t, name)
			compareWithPeer(t, tok, texts, true)
			compareWithPeer(t, tok, texts, false)
		})
	}
}

func TestPeerOnPublicData(t *testing.T) {
	testenv.TorchPython(t)
	testenv.Pretrained(t)
	texts := publicTexts(t)
	for _, name := range pretrainedNames {
		t.Run(name, func(t *testing.T) { compareWithPeer(t, pretrained(t, name), texts, true) })
	}
}

// A vocabulary hides most rare characters as unknown, so this test also runs
// BERT's normaliser before byte-level BPE, where every byte shows.
func TestPeerOnEveryCharacter(t *testing.T) {
	testenv.TorchPython(t)
	texts := everyCharacter()
	for name, file := range map[string][]byte{
		"words":      wordPieceFile(),
		"bytes":      bpeFile(),
		"normalised": edit(bpeFile(), "normalizer", bertNormalizerFile(true, "null")),
		"lower case": edit(bpeFile(), "normalizer", bertNormalizerFile(true, "false")),
	} {
		t.Run(name, func(t *testing.T) { compareWithPeer(t, parse(t, file), texts, true) })
	}
}

func TestPeerOnOtherSettings(t *testing.T) {
	testenv.TorchPython(t)
	texts := slices.Concat(awkwardTexts, randomTexts(3000, "modus ponens", "Modus", "iff", "<X>", "rains", "unless"))
	for name, file := range variants() {
		t.Run(name, func(t *testing.T) {
			compareWithPeer(t, parse(t, file), texts, true)
			compareWithPeer(t, parse(t, file), texts, false)
		})
	}
	t.Run("trained", func(t *testing.T) { compareWithPeer(t, Train(slices.Values(texts), 800), texts, true) })
}

func compareWithPeer(t *testing.T, tok *Tokenizer, texts []string, special bool) {
	t.Helper()
	encode, mode := tok.Encode, "text"
	if special {
		encode, mode = func(s string) Encoding { return tok.encode(s, true) }, "special"
	}
	if _, ok := tok.model.(*unigram); ok && !special {
		texts = withoutSpecialTokens(tok, texts) // which the peer's Unigram finds even in text
	}
	numbers := runPeer(t, tok, texts, mode)
	next := func(width int32) []int32 {
		record := numbers[1 : 1+width*numbers[0]]
		numbers = numbers[1+len(record):]
		return record
	}
	composes := slices.ContainsFunc(tok.normalizers, func(n normalizer) bool {
		_, ok := n.(composer)
		return ok
	})
	tokens, wrong := 0, 0
	for _, s := range texts {
		got, want := inCharacters(s, encode(s)), next(3)
		tokens += len(want) / 3
		if composes && !norm.NFC.IsNormalString(s) {
			got, want = withoutSpans(got), withoutSpans(want) // among marks that it reorders, the peer assigns them otherwise
		}
		if slices.Equal(got, want) {
			continue
		}
		at := 0
		for at+3 <= min(len(got), len(want)) && slices.Equal(got[at:at+3], want[at:at+3]) {
			at += 3
		}
		t.Errorf("%s mode, %+.80q: id, start and end from token %d:\n got %v\nwant %v",
			mode, s, at/3, got[at:min(len(got), at+15)], want[at:min(len(want), at+15)])
		if wrong++; wrong == 5 {
			t.FailNow()
		}
	}
	for i := 1; i < min(100, len(texts)); i++ {
		in, err := tok.Pair(encode(texts[i-1]), encode(texts[i]), 0)
		if got, want := slices.Concat(in.IDs, in.Types), next(2); err != nil || !slices.Equal(got, want) {
			t.Fatalf("pair %.40q, %.40q: ids and types %v, %v; want %v", texts[i-1], texts[i], got, err, want)
		}
	}
	t.Logf("%s mode: %d texts, %d tokens", mode, len(texts), tokens)
}

func withoutSpecialTokens(tok *Tokenizer, texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return !slices.Equal(tok.Encode(s).IDs, tok.encode(s, true).IDs) })
}

func withoutSpans(list []int32) []int32 {
	for i := 0; i < len(list); i += 3 {
		list[i+1], list[i+2] = 0, 0
	}
	return list
}

func runPeer(t *testing.T, tok *Tokenizer, texts []string, mode string) []int32 {
	t.Helper()
	list, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	args := []string{filepath.Join("testdata", "peer.py")}
	for _, content := range [][]byte{tok.JSON(), list} {
		path := filepath.Join(t.TempDir(), "input.json")
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		args = append(args, path)
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.TorchPython(t), append(args, mode)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("peer: %v\n%s", err, &complaints)
	}
	numbers := make([]int32, len(out)/4)
	if _, err := binary.Decode(out, binary.LittleEndian, numbers); err != nil {
		t.Fatal(err)
	}
	return numbers
}

// inCharacters lists each token's id, start and end, as Python counts them.
func inCharacters(s string, e Encoding) []int32 {
	index := slices.Repeat([]int32{-1}, len(s)+1)
	n := int32(0)
	for i := range s + " " {
		index[i] = n
		n++
	}
	var list []int32
	for i, id := range e.IDs {
		list = append(list, id, index[e.Spans[i].Start], index[e.Spans[i].End])
	}
	return list
}
