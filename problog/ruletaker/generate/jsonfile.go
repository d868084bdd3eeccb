package generate

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// decodeJSON reads a file of settings, whose form is shown by example if it is
// wrong. A field that v lacks is a fault if strict: it may be misspelt.
func decodeJSON(name, text string, v any, strict bool, example string) error {
	d := json.NewDecoder(strings.NewReader(text))
	if strict {
		d.DisallowUnknownFields()
	}
	err := d.Decode(v)
	offset := d.InputOffset()
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = broken.Offset - 1
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = wrong.Offset-1, fmt.Errorf("a JSON %s is out of place here", wrong.Value)
	} else if errors.Is(err, io.EOF) {
		err = errors.New("the file is empty")
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		offset, err = int64(len(strings.TrimSpace(text))), errors.New("the file ends too early")
	} else if err == nil {
		if strings.TrimSpace(text[offset:]) == "" {
			return nil
		}
		err = errors.New("more text follows the object")
	} else if _, field, ok := strings.Cut(err.Error(), "unknown field "); ok {
		offset, err = int64(strings.Index(text, field)), errors.New("unknown field "+field)
	}
	return fmt.Errorf("%s:%d: %w; write it like %s", name, lineAt(text, int(offset)), err, example)
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n")
}
