package chat

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/openai/openai-go/v3"
	sdk "github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/internal/option"
)

// A name does not tell which model answers: a local server takes any name for the one that it has loaded, and
// a hosted one moves a name from model to model. So a cached reply says what the server listed, and which model replied.

// A listing is what a server with only one model says of it.
type listing struct{ id, fingerprint string }

// findModel reads the server's list of models, and takes the name from it if the user gave none.
func (c *Client) findModel(ctx context.Context) error {
	named, tries := c.Model != "", c.Tries
	if named { // the cache should answer without delay where the server is gone
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		tries = 1
	}
	service := openai.NewModelService(c.completions.Options...)
	page, err := service.List(ctx, sdk.WithHTTPClient(sender{c, tries}))
	if r, _ := errors.AsType[*refusal](err); err != nil {
		if unlisted := r != nil && (r.scope == unknownScope || r.ofTheAddress()); named || unlisted {
			return nil
		}
		return err
	}
	switch models := page.Data; {
	case len(models) == 1:
		// vLLM gives the model's path as its root, and llama.cpp its sizes as meta.
		description := gjson.Get(models[0].RawJSON(), "[id,root,meta]|@ugly").Raw
		c.listed = listing{models[0].ID, fmt.Sprintf("%.8x", sha256.Sum256([]byte(description)))}
		if !named {
			c.Model = c.listed.id
		}
	case len(models) > 1 && !named:
		return option.Errorf("%s has %d models, such as %.80q; name one with {Model}", c.base.Host, len(models), c.redact(models[0].ID))
	}
	return nil
}

// usable returns the latest of a job's cached replies that, for all we know, is from the model that answers now.
func (c *Client) usable(j *job) *record {
	for _, r := range slices.Backward(j.kept) {
		sameListing := r.Listed == "" || c.listed.fingerprint == "" || r.Listed == c.listed.fingerprint
		sameModel := r.Model == "" || c.answering == nil || slices.Contains(c.answering, r.Model)
		if sameListing && sameModel && !c.replaced {
			return &r
		}
	}
	return nil
}

// inDoubt reports whether nothing has shown that the model of a job's cached reply still answers.
func (c *Client) inDoubt(j *job) bool {
	switch r := c.usable(j); {
	case r == nil:
		return false
	case r.Model == "": // as in version 1; the name that we ask for tells nothing if the server lists another
		return r.Listed == "" && c.listed.id != "" && c.listed.id != c.Model
	default:
		return c.answering == nil && r.Model != c.Model && r.Model != c.listed.id
	}
}

// checkModel asks one cached prompt again, if any is in doubt.
func (c *Client) checkModel(ctx context.Context, cached []*job) error {
	i := slices.IndexFunc(cached, c.inDoubt)
	if c.checked || i < 0 {
		return nil
	}
	c.checked = true
	j, kept := cached[i], c.usable(cached[i])
	reply, err := c.complete(ctx, j.Prompt, c.Tries)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		c.warnf("using the cached replies of %.80q, as the server does not say which model it has now: %v", cmp.Or(kept.Model, c.Model), err)
		return nil
	case kept.Model != "" && reply.Model != kept.Model:
		return c.answered(j, reply)
	case reply.Text != kept.Text && c.keepsTo(ctx, j.Prompt, reply):
		c.replaced = true
		c.warnf("%s no longer replies as it did, so its cached replies are not used", c.base.Host)
		return c.answered(j, reply)
	case kept.Model != "":
		c.answering = []string{kept.Model}
	}
	return nil // the kept reply stays, so that a figure does not change from run to run
}

// keepsTo reports whether the server gives the same reply twice more. One whose replies vary by themselves does not.
func (c *Client) keepsTo(ctx context.Context, p Prompt, reply Reply) bool {
	if temperature := c.fields(p, c.conceded)["temperature"]; fmt.Sprint(temperature) != "0" {
		return false
	}
	for range 2 {
		if again, err := c.complete(ctx, p, c.Tries); err != nil || again.Text != reply.Text {
			return false
		}
	}
	return true
}
