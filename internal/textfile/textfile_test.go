package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func zipped(text string) string {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	must(io.WriteString(z, text))
	must(0, z.Close())
	return b.String()
}

func TestEveryFormGivesTheSameText(t *testing.T) {
	// It is long, so that characters and line ends straddle every buffer.
	want := strings.Repeat("The “naïve” CAFÉ’s menu – €5.\n\n", 3000)
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		return must(unicode.UTF16(order, mark).NewEncoder().String(strings.ReplaceAll(want, "\n", "\r\n")))
	}
	for name, in := range map[string]string{
		"plain":          want,
		"mark":           "\uFEFF" + want,
		"joined files":   strings.ReplaceAll(want, "The", "\uFEFFThe"),
		"CRLF":           strings.ReplaceAll(want, "\n", "\r\n"),
		"CR":             strings.ReplaceAll(want, "\n", "\r"),
		"CRCRLF":         strings.ReplaceAll(want, "\n", "\r\r\n"),
		"UTF-16LE":       utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       utf16(unicode.BigEndian, unicode.UseBOM),
		"gzip of UTF-16": zipped(utf16(unicode.LittleEndian, unicode.UseBOM)),
		"joined gzip":    zipped(want[:1001]) + zipped(want[1001:]),
	} {
		if got, err := (Options{}).ReadAll("f", iotest.HalfReader(strings.NewReader(in))); err != nil || got != want {
			t.Errorf("%s: got %.60q, %v", name, got, err)
		}
	}
}

func TestNamedEncodings(t *testing.T) {
	for _, c := range []struct{ encoding, in, want string }{
		{"windows-1252", "caf\xe9\x92s\r\n", "café’s\n"},
		{"Latin-1", "caf\xe9", "café"},
		{"macintosh", "a\rcaf\x8e", "a\ncafé"},
		{"gbk", "\xc0\xee\xce\xb0", "李伟"},
		{"utf-16le", "a\x00b\x00", "ab"},
		{"gbk", "\uFEFFcafé", "café"},
		{"", "\uFFFD", "\uFFFD"},
		{"gbk", "a\n\xc0\n", "f:2: the bytes here are damaged"},
		{"klingon", "a", `f: Encoding "klingon" is not known`},
	} {
		got, err := Options{Encoding: c.encoding}.ReadAll("f", strings.NewReader(c.in))
		if got != c.want && (err == nil || !strings.HasPrefix(err.Error(), c.want)) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for in, want := range map[string]string{
		"é\n\n\xe9":                        "f:3: the bytes here are damaged",
		"\xe9 a\né":                        "f:1: the bytes here are damaged",
		"\xef\xf0\xe8\xe2\xe5\xf2\xe8\xea": "f:1: the bytes here are damaged",
		"a long first line\n\x00":          "f:2: a NUL byte",
		"\xff\xfea\x00b":                   "f:1: the bytes here are damaged",
		zipped("some text")[:20]:           "f: the gzip data is cut short",
	} {
		if _, err := (Options{}).ReadAll("f", strings.NewReader(in)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", in, err, want)
		}
	}
	if _, err := ReadFile("absent.txt"); !errors.Is(err, fs.ErrNotExist) || !strings.HasPrefix(err.Error(), "absent.txt: ") {
		t.Error(err)
	}
}

// FuzzReadAll checks that any bytes give clean text, or an error with the file's name.
func FuzzReadAll(f *testing.F) {
	for _, in := range []string{zipped("a\r\nb"), "\xff\xfea\x00\r\x00=\xd8\x00\xde", "\x00a\x00b", "a\r\x8e"} {
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, in string) {
		text, err := Options{MaxFile: 1000}.ReadAll("f", strings.NewReader(in))
		if err != nil && !strings.HasPrefix(err.Error(), "f:") || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Fatalf("%q, %v", text, err)
		}
	})
}
