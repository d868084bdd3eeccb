// Package textfile turns bytes into text. It takes UTF-8, UTF-16 with its byte
// order mark, or the encoding that the user names, with any line ends and in
// gzip or not, and gives UTF-8 with "\n". It never guesses an encoding.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/logictool/logictool/internal/option"
)

// DefaultMaxFile is far above any program or list of settings.
const DefaultMaxFile = 64 << 20

// Options say how to read text. The zero value reads UTF-8.
type Options struct {
	// Encoding is a name such as "windows-1252" or "gbk". A byte order mark overrides it.
	Encoding string

	// MaxFile, unless 0, replaces [DefaultMaxFile] as the bound on a text that is read whole.
	MaxFile int
}

// ReadFile returns the whole text of a file in UTF-8, such as one that logictool wrote.
func ReadFile(path string) (string, error) { return Options{}.ReadFile(path) }

// ReadFile returns the whole text of a file.
func (o Options) ReadFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", Named(path, err)
	}
	defer f.Close()
	return o.ReadAll(path, f)
}

// ReadAll returns the whole text of r. Errors begin with name.
func (o Options) ReadAll(name string, r io.Reader) (string, error) {
	r, err := o.NewReader(r)
	if err != nil {
		return "", Named(name, err)
	}
	limit := cmp.Or(o.MaxFile, DefaultMaxFile)
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", Named(name, err)
	}
	if len(data) > limit {
		return "", option.Errorf("%s: the text is too large: more than %d bytes; split it, or raise {MaxFile}", name, limit)
	}
	text := string(data)
	if lines, err := Check(text); err != nil {
		return "", fmt.Errorf("%s:%d: %w", name, 1+lines, err)
	}
	return text, nil
}

// Validate reports an encoding that is not known.
func (o Options) Validate() error {
	_, err := o.decoder()
	return err
}

func (o Options) decoder() (transform.Transformer, error) {
	name := strings.NewReplacer("latin-", "latin", "utf-8-sig", "utf-8", "mac-roman", "mac").Replace(strings.ToLower(o.Encoding)) // Python's spellings
	switch e, err := htmlindex.Get(cmp.Or(name, "utf-8")); {
	case err != nil:
		return nil, option.Errorf("{Encoding} %q is not known; give a name such as windows-1252, macintosh, gbk, shift_jis or utf-16le", o.Encoding)
	case e == unicode.UTF8:
		return transform.Nop, nil // its decoder would hide damage
	default:
		return e.NewDecoder(), nil
	}
}

// NewReader decodes r as a stream. Bytes that do not fit the encoding come out
// as invalid UTF-8, so that one damaged record need not end the stream: give
// each piece that is read to [Check].
func (o Options) NewReader(r io.Reader) (io.Reader, error) {
	decoder, err := o.decoder()
	if err != nil {
		return nil, err
	}
	r, head, err := Unzip(r)
	if err != nil {
		return nil, err
	}
	isUTF16 := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	decoded := transform.NewReader(r, unicode.BOMOverride(decoder))
	return transform.NewReader(decoded, tidier{decoded: isUTF16 || decoder != transform.Nop}), nil
}

// Check reports the first damage in text that came from [Options.NewReader],
// and the number of line ends before it.
func Check(text string) (lines int, err error) {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return 0, nil
	}
	for i, c := range text {
		switch {
		case c == '\n':
			lines++
		case c == 0:
			return lines, option.Errorf("a NUL byte: the file is damaged or is not text; if it is UTF-16, give {Encoding} utf-16le")
		case c == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			return lines, option.Errorf("the bytes here are damaged, or in another encoding; name the file's, as in {Encoding} windows-1252 or {Encoding} gbk")
		}
	}
	return 0, nil
}

// Unzip returns the bytes of r, unpacked if they are in gzip, and a look at the first of them.
func Unzip(r io.Reader) (_ io.Reader, head []byte, err error) {
	if r, head, err = peek(r); err != nil || !bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		return r, head, err
	}
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, nil, errGzip
	}
	return peek(gzipReader{z})
}

func peek(r io.Reader) (io.Reader, []byte, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	head, err := in.Peek(512)
	if errors.Is(err, io.EOF) { // a terminal signals its end only once, so it may not be read again
		return bytes.NewReader(head), head, nil
	}
	return in, head, err
}

// Named puts name in front of err, in place of the system call and the path
// that package os reports.
func Named(name string, err error) error {
	if p, ok := errors.AsType[*fs.PathError](err); ok {
		err = p.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

var errGzip = errors.New("the gzip data is cut short or damaged; fetch the file again")

type gzipReader struct{ z *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.z.Read(p)
	if _, system := errors.AsType[*fs.PathError](err); err != nil && !errors.Is(err, io.EOF) && !system {
		err = errGzip
	}
	return n, err
}
