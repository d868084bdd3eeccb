package chat

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/logictool/logictool/internal/atomicfile"
)

const cacheVersion = 2

// A cache is a folder with a file for each request, or "". A file appears whole or not
// at all, so a killed process loses nothing, and several processes need no lock.
type cache string

// openCache finds out that the folder cannot be written before anything is paid for.
func openCache(dir string) (cache, error) {
	if dir == "" {
		return "", nil
	}
	err := os.MkdirAll(cache(dir).folder(cacheVersion), 0o700)
	if err == nil {
		var trial *atomicfile.File
		if trial, err = atomicfile.Create(filepath.Join(cache(dir).folder(cacheVersion), "trial"), true); err == nil {
			trial.Abort()
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep the server's replies: %w", err)
	}
	return cache(dir), nil
}

func (c cache) folder(version int) string { return filepath.Join(string(c), fmt.Sprint("v", version)) }

func (c cache) path(version int, k digest) string {
	name := fmt.Sprintf("%x.json", k)
	return filepath.Join(c.folder(version), name[:2], name[2:])
}

// A digest is the hash of the address and of the request as we would like it, whatever the server then refuses.
type digest [sha256.Size]byte

func (c *Client) digestOf(p Prompt, changes map[string]any) (digest, error) {
	fields := c.fields(p, changes)
	fields["messages"] = p.Messages
	body, err := json.Marshal(fields) // with its keys sorted
	if p.Sample > 0 {
		body = fmt.Appendf(body, "\n%d", p.Sample)
	}
	return sha256.Sum256(append([]byte(c.base.JoinPath("chat", "completions").String()+"\n"), body...)), err
}

// A record is the reply of one model.
type record struct {
	Reply
	Listed string `json:"listed,omitempty"` // the fingerprint of a [listing]
}

// A file has the records of a request, the oldest first.
type file struct {
	Version int      `json:"version"`
	Records []record `json:"replies"`
}

// A fileV1 has one reply, of no known model, and may hold one that was cut off or that failed.
type fileV1 struct {
	Cut bool `json:"cut"`
	Reply
}

// kept returns the cached replies to a prompt. A damaged file counts as a missing one.
func (c *Client) kept(p Prompt, k digest) []record {
	if c.cache == "" {
		return nil
	}
	var f file
	if readJSON(c.cache.path(cacheVersion, k), &f) && f.Version == cacheVersion {
		return f.Records
	}
	k, err := c.digestOf(p, map[string]any{"max_tokens": 256}) // as the requests of version 1 had it
	var old fileV1
	if err != nil || !readJSON(c.cache.path(1, k), &old) || old.Cut || strings.TrimSpace(old.Text) == "" {
		return nil
	}
	return []record{{Reply: old.Reply}}
}

func readJSON(path string, v any) bool {
	text, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(text, v) == nil
}

func (c cache) put(k digest, records []record) error {
	if c == "" {
		return nil
	}
	text, err := json.Marshal(file{cacheVersion, records})
	if err == nil {
		err = atomicfile.WriteFile(c.path(cacheVersion, k), append(text, '\n'), true)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the server's replies: %w", err)
	}
	return nil
}
