package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/logictool/logictool/neural/internal/retry"
)

var (
	errBadRange = errors.New("the server cannot go on from where the download stopped")
	errDamaged  = errors.New("the file does not match its checksum or size")
	errResume   = errors.New("the download was cut off, and has advanced")
)

// download fetches file into blob. The bytes gather under another name, where a
// later call finds them, and take the blob's name only once they are checked.
func (r *repo) download(ctx context.Context, file remoteFile, blob string) error {
	partial := blob + ".incomplete"
	err := r.complete(ctx, file, partial)
	if errors.Is(err, errDamaged) || errors.Is(err, errBadRange) {
		r.warnf("%s: %v; starting again", file.name, err)
		err = r.complete(ctx, file, partial)
	}
	if err == nil {
		err = os.Rename(partial, blob)
	}
	if err != nil && file.isAt(blob) {
		return nil // another download finished it, where there are no locks
	}
	return err
}

// complete fetches the rest of the file at path, and removes it if it is wrong.
func (r *repo) complete(ctx context.Context, file remoteFile, path string) error {
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	d := &transfer{repo: r, file: file, out: f}
	err = d.run(ctx)
	err = cmp.Or(err, f.Close())
	if errors.Is(err, errDamaged) || errors.Is(err, errBadRange) {
		return cmp.Or(os.Remove(path), err)
	}
	return err
}

// A transfer is the download of one file, over as many requests as it takes.
type transfer struct {
	*repo
	file remoteFile
	out  *os.File
	done int64 // bytes in out
}

func (t *transfer) run(ctx context.Context) (err error) {
	if t.done, err = t.out.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	err = errResume
	for errors.Is(err, errResume) {
		err = t.fetchRest(ctx)
	}
	if err != nil {
		return err
	}
	if err := t.verify(); err != nil {
		return err
	}
	return t.out.Sync()
}

// fetchRest asks for the bytes that are missing. It returns errResume if only some of them came.
func (t *transfer) fetchRest(ctx context.Context) error {
	from := t.done
	if t.file.size >= 0 && from >= t.file.size {
		return nil
	}
	req := t.newRequest(ctx, http.MethodGet, t.commit, t.file.name)
	if from > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	return t.send(req, maxTries, func(resp *http.Response) error {
		switch {
		case resp.StatusCode != http.StatusPartialContent:
			t.done = 0 // the server ignores ranges
		case strings.HasPrefix(resp.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", from)):
			t.done = from
		default:
			return errBadRange
		}
		err := t.receive(resp.Body)
		if retry.IsPassing(err) && t.done > from && ctx.Err() == nil {
			t.warnf("%s: %v; going on from there", t.file.name, err)
			return errResume
		}
		return err
	})
}

// receive writes the body of a response to the file.
func (t *transfer) receive(body io.ReadCloser) error {
	stall := time.AfterFunc(t.stallTimeout, func() { body.Close() })
	buf := make([]byte, 256<<10)
	for {
		stall.Reset(t.stallTimeout)
		n, readErr := body.Read(buf)
		if stalled := !stall.Stop(); stalled && readErr != nil {
			readErr = fmt.Errorf("nothing came for %v", t.stallTimeout)
		}
		if _, err := t.out.WriteAt(buf[:n], t.done); err != nil {
			return err
		}
		t.done += int64(n)
		if t.file.size >= 0 && t.done > t.file.size {
			return errDamaged
		}
		if t.Progress != nil && n > 0 {
			t.Progress(t.file.name, t.done, t.file.size)
		}
		switch {
		case readErr == nil:
		case errors.Is(readErr, io.EOF) && t.done >= t.file.size:
			return nil
		default:
			return retry.Passing(fmt.Errorf("cut off after %d bytes: %w", t.done, readErr))
		}
	}
}

// verify checks the file against its ETag: the SHA-256 of a large file, or
// Git's SHA-1 of a small one. Some mirrors give a plain SHA-1; for any other
// kind of ETag there is only the size to go by.
func (t *transfer) verify() error {
	info, err := t.out.Stat()
	if err != nil {
		return err
	}
	if info.Size() != t.done || t.file.size >= 0 && t.done != t.file.size {
		return errDamaged
	}
	want, err := hex.DecodeString(t.file.etag)
	var hashes []hash.Hash
	switch {
	case err == nil && len(want) == sha256.Size:
		hashes = append(hashes, sha256.New())
	case err == nil && len(want) == sha1.Size:
		hashes = append(hashes, sha1.New(), sha1.New())
		fmt.Fprintf(hashes[0], "blob %d\x00", t.done)
	default:
		return nil
	}
	for _, h := range hashes {
		if _, err := io.Copy(h, io.NewSectionReader(t.out, 0, t.done)); err != nil {
			return err
		}
		if string(h.Sum(nil)) == string(want) {
			return nil
		}
	}
	return errDamaged
}
