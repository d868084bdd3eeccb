package tokenizer

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func spell(tok *Tokenizer, ids []int32) string {
	var tokens []string
	for _, id := range ids {
		tokens = append(tokens, tok.spellings[id])
	}
	return strings.Join(tokens, " ")
}

// spanned returns the text under each token, with bars between.
func spanned(s string, e Encoding) string {
	var parts []string
	for _, span := range e.Spans {
		parts = append(parts, s[span.Start:span.End])
	}
	return strings.Join(parts, "|")
}

func TestEncode(t *testing.T) {
	files := variants()
	for _, c := range []struct{ file, text, tokens, spans string }{
		{"uncased", "", "", ""},
		{"uncased", "We walk, unless it's raining.", "we walk , unless it ' s rain ##ing .", "We|walk|,|unless|it|'|s|rain|ing|."},
		{"uncased", "rainy CAFÉS cafe\u0301", "[UNK] cafe ##s cafe", "rainy|CAFÉ|S|cafe"},
		{"uncased", "下雨\u00a0wa\u200blk 😀", "下 雨 walk [UNK]", "下|雨|wa\u200blk|😀"},
		{"uncased", "wa\xfflk", "walk", "wa\xfflk"},
		{"cased", "We café Café", "We café [UNK]", "We|café|Café"},
		{"short words", "abab ababa", "a ##b ##a ##b [UNK]", "a|b|a|b|ababa"},
		{"added words", "MODUS ponens modus iff, iffy", "modus ponens Modus iff , [UNK]", "MODUS ponens|modus|iff|,|iffy"},
		{"bytes", "it's   rain", "it 's ĠĠ Ġrain", "it|'s||rain"},
		{"bytes", "é雨\xff", "Ã© é Ľ ¨ ÿ", "é|雨|雨|雨|\xff"},
		{"bytes", "abc\nabc\naaa", "a bc Ċ a bc Ċ aa a", "a|bc|\n|a|bc|\n|aa|a"},
		{"merges as pairs", "abc", "abc", "abc"},
		{"untrimmed", "it rain", "it Ġrain", "it| rain"},
		{"prefix space", "it rain", "Ġit Ġrain", "it|rain"},
		{"composed", "e\u0301", "Ã©", "e"},
		{"unigram", " it   raining\n", "▁it ▁rain ing", "it| rain|ing"},
		{"unigram", "ﬁe\u0301\r\n下雨s", "▁ fi é ▁ <unk> s", "ﬁ|ﬁ|e|\r|下雨|s"},
		{"unsplit", "rains it", "▁rain s▁it", "rain|s it"},
		{"split at spaces", "rains\tit", "▁rain s ▁it", "rain|s|it"},
		{"no charsmap", "IT\u3000\tﬁ''", "▁it ▁ fi a", "IT|\t|ﬁ|'"},
		{"added bytes", "it  <X> it", "it <X> it", "it|<X>|it"},
	} {
		tok := parse(t, files[c.file])
		e := tok.Encode(c.text)
		if tokens, spans := spell(tok, e.IDs), spanned(c.text, e); tokens != c.tokens || spans != c.spans {
			t.Errorf("%s, %q: got %q over %q, want %q over %q", c.file, c.text, tokens, spans, c.tokens, c.spans)
		}
	}
}

func TestSpecialTokensStayText(t *testing.T) {
	for _, c := range []struct {
		file                 []byte
		text, plain, special string
	}{
		{wordPieceFile(), "a [SEP] b", "a [ sep ] b", "a [SEP] b"},
		{unigramFile(), "a</s>", "▁ a <unk> s <unk>", "▁ a </s>"},
		{bpeFile(), "</s> <mask>", "< / s > Ġ < m a s k >", "</s> <mask>"},
	} {
		tok := parse(t, c.file)
		plain, special := spell(tok, tok.Encode(c.text).IDs), spell(tok, tok.encode(c.text, true).IDs)
		if plain != c.plain || special != c.special {
			t.Errorf("%q: got %q and %q, want %q and %q", c.text, plain, special, c.plain, c.special)
		}
	}
}

func TestPair(t *testing.T) {
	stored := edit(wordPieceFile(), "truncation", `{"max_length": 2}`, "padding", `{"strategy": {"Fixed": 128}}`)
	for _, c := range []struct {
		file          []byte
		limit         int
		tokens, types string
		dropped       int
	}{
		{stored, 0, "[CLS] it rain [SEP] a [SEP]", "[0 0 0 0 1 1]", 0},
		{stored, 6, "[CLS] it rain [SEP] a [SEP]", "[0 0 0 0 1 1]", 0},
		{stored, 5, "[CLS] it [SEP] a [SEP]", "[0 0 0 1 1]", 1},
		{stored, 4, "[CLS] [SEP] a [SEP]", "[0 0 1 1]", 2},
		{bpeFile(), 6, "<s> it </s> </s> a </s>", "[0 0 0 0 0 0]", 1},
		{variants()["template"], 3, "it [UNK] a", "[0 2 1]", 1},
	} {
		tok := parse(t, c.file)
		context, question := tok.Encode("it rain"), tok.Encode("a")
		in, err := tok.Pair(context, question, c.limit)
		if err != nil || spell(tok, in.IDs) != c.tokens || fmt.Sprint(in.Types) != c.types || in.Dropped != c.dropped {
			t.Fatalf("limit %d: got %q, %+v, %v; want %q", c.limit, spell(tok, in.IDs), in, err, c.tokens)
		}
		if !slices.Equal(in.IDs[in.Context.From:in.Context.To], context.IDs[:2-c.dropped]) ||
			!slices.Equal(in.IDs[in.Question.From:in.Question.To], question.IDs) {
			t.Errorf("%q: the parts are said to be at %v and %v", c.tokens, in.Context, in.Question)
		}
	}
	tok := parse(t, stored)
	if _, err := tok.Pair(Encoding{}, tok.Encode("a"), 3); err == nil {
		t.Errorf("a question over the limit gave %v", err)
	}
}

func TestPositionsOfAPhrase(t *testing.T) {
	const s = "We walk unless it rains."
	tok := parse(t, wordPieceFile())
	context := tok.Encode(s)
	for _, c := range []struct {
		phrase string
		limit  int
		want   string
	}{
		{"it rains", 0, "it rain ##s"},
		{"it rains", 8, "it rain"},
		{"it rains", 5, ""},
		{"alk un", 0, "walk unless"},
		{" ", 0, ""},
		{"", 0, ""},
	} {
		in, err := tok.Pair(context, Encoding{}, c.limit)
		start := strings.Index(s, c.phrase)
		r := in.Context.Sub(context.Cover(start, start+len(c.phrase)))
		if got := spell(tok, in.IDs[r.From:r.To]); err != nil || got != c.want {
			t.Errorf("%q within %d tokens: got %q, %v; want %q", c.phrase, c.limit, got, err, c.want)
		}
	}
}

func TestManyGoroutines(t *testing.T) {
	texts := randomTexts(300)
	for _, file := range [][]byte{wordPieceFile(), bpeFile(), unigramFile()} {
		alone, shared := parse(t, file), parse(t, file)
		var want []Encoding
		for _, s := range texts {
			want = append(want, alone.Encode(s))
		}
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				for i, s := range texts {
					if !reflect.DeepEqual(shared.Encode(s), want[i]) {
						t.Errorf("%q came out differently", s)
					}
				}
			})
		}
		wg.Wait()
	}
}

// checkEncoding checks what callers rely on, whatever the file and the text.
func checkEncoding(t *testing.T, tok *Tokenizer, s string) {
	t.Helper()
	for _, e := range []Encoding{tok.Encode(s), tok.encode(s, true)} {
		in, err := tok.Pair(e, e, 0)
		if err != nil || len(e.IDs) != len(e.Spans) || len(in.IDs) != len(in.Types) {
			t.Fatalf("%q: %+v, %+v, %v", s, e, in, err)
		}
		for _, id := range in.IDs {
			if id < 0 || int(id) >= tok.Size() {
				t.Fatalf("%q: id %d of %d", s, id, tok.Size())
			}
		}
		for _, span := range e.Spans {
			if span.Start < 0 || span.End < span.Start || span.End > len(s) {
				t.Fatalf("%q: span %v", s, span)
			}
		}
	}
}

func FuzzEncode(f *testing.F) {
	for _, s := range awkwardTexts {
		f.Add(s[:min(len(s), 101)])
	}
	var all []*Tokenizer
	for _, file := range variants() {
		all = append(all, parse(f, file))
	}
	bytes, alphabet := parse(f, bpeFile()), byteAlphabet()
	f.Fuzz(func(t *testing.T, s string) {
		for _, tok := range all {
			checkEncoding(t, tok, s)
		}
		var want []rune
		for _, b := range []byte(s) {
			want = append(want, alphabet[b])
		}
		if got := strings.ReplaceAll(spell(bytes, bytes.Encode(s).IDs), " ", ""); got != string(want) {
			t.Errorf("the byte-level tokens of %q spell %q", s, got)
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	for _, name := range pretrainedNames[:2] {
		b.Run(name, func(b *testing.B) {
			tok, texts := pretrained(b, name), publicTexts(b)
			b.SetBytes(int64(len(strings.Join(texts, ""))))
			for b.Loop() {
				for _, s := range texts {
					tok.Encode(s)
				}
			}
		})
	}
}
