package textfile

import (
	"bytes"

	"golang.org/x/text/transform"
)

// A tidier makes every line end "\n", and drops the byte order marks that stand
// in the middle of files that were joined.
type tidier struct {
	transform.NopResetter

	// decoded says that U+FFFD is a decoder's sign for bytes that did not fit.
	// It then becomes a byte that is never UTF-8, for Check to find.
	decoded bool
}

func (t tidier) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	const longest = 3 // of the sequences that change
	for ; nSrc < len(src); nSrc++ {
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		c := src[nSrc]
		if c == '\r' || c == "\uFEFF"[0] {
			switch rest := src[nSrc:]; {
			case len(rest) < longest && !atEOF:
				return nDst, nSrc, transform.ErrShortSrc
			case bytes.HasPrefix(rest, []byte("\r\n")), bytes.HasPrefix(rest, []byte("\r\r\n")): // the second from Python's csv on Windows
				continue
			case c == '\r':
				c = '\n'
			case bytes.HasPrefix(rest, []byte("\uFEFF")):
				nSrc += longest - 1
				continue
			case t.decoded && bytes.HasPrefix(rest, []byte("\uFFFD")):
				c = 0xff
			}
		}
		dst[nDst] = c
		nDst++
	}
	return nDst, nSrc, nil
}
