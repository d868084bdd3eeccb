package chat

import (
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
func (c *Client) usable(j *job) *Reply {
	for _, r := range slices.Backward(j.kept) {
		sameListing := r.Listed == "" || c.listed.fingerprint == "" || r.Listed == c.listed.fingerprint
		sameModel := r.Model == "" || c.answering == nil || slices.Contains(c.answering, r.Model)
		if sameListing && sameModel {
			return &r.Reply
		}
	}
	return nil
}

// checkModel asks one cached prompt again, if nothing else has shown that its model still answers.
func (c *Client) checkModel(ctx context.Context, cached []*job) error {
	if c.checked || c.answering != nil {
		return nil
	}
	i := slices.IndexFunc(cached, func(j *job) bool { return !slices.Contains([]string{"", c.Model, c.listed.id}, c.usable(j).Model) })
	if i < 0 {
		return nil
	}
	c.checked = true
	j, kept := cached[i], c.usable(cached[i])
	reply, err := c.complete(ctx, j.Prompt, c.Tries)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		c.warnf("using the cached replies of %.80q, as the server does not say which model it has now: %v", kept.Model, err)
		return nil
	case reply.Model == kept.Model:
		c.answering = []string{reply.Model} // the kept reply stays, so that a figure does not change from run to run
		return nil
	}
	return c.answered(j, reply)
}
