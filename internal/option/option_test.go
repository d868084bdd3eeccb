package option

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestMessage(t *testing.T) {
	inner := Errorf("%w in %q; raise {MaxRecord}", io.EOF, "{Mine}")
	err := fmt.Errorf("f: %w", errors.Join(Errorf("%w, or give {Lines}", inner), Errorf("check {Map}")))
	if want := "f: EOF in \"{Mine}\"; raise MaxRecord, or give Lines\ncheck Map"; err.Error() != want || !errors.Is(err, io.EOF) {
		t.Errorf("got %q", err)
	}
	if got, want := Message(err, strings.ToUpper), "f: EOF in \"{Mine}\"; raise MAXRECORD, or give LINES\ncheck MAP"; got != want {
		t.Errorf("got %q", got)
	}
}
