package chat

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/internal/option"
	"github.com/logictool/logictool/neural/internal/retry"
)

// A scope is the prompts that a failure would meet.
type scope int

const (
	allPrompts   scope = iota // as a bad key does
	onePrompt                 // as one that is too long
	unknownScope              // the server refuses a request, and we cannot tell why
	passingScope              // the server is busy or down
)

// A refusal is a response without a reply.
type refusal struct {
	error
	scope  scope
	status int
	reason string // all that the server gave as one, in lower case
}

func (r *refusal) Unwrap() error { return r.error }

func scopeOf(err error) scope {
	if retry.IsPassing(err) {
		return passingScope
	}
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.scope
	}
	return allPrompts
}

func (r *refusal) says(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(r.reason, phrase) })
}

func (r *refusal) is(statuses ...int) bool { return slices.Contains(statuses, r.status) }

// ofTheRequest reports whether the server objects to something that the request holds.
func (r *refusal) ofTheRequest() bool {
	return r.is(http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity)
}

// ofTheAddress reports whether the server has no such service.
func (r *refusal) ofTheAddress() bool {
	return r.is(http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented)
}

// refusalIn explains a response, unless it is a success.
func (c *Client) refusalIn(status int, body []byte) error {
	if len(body) > maxResponse {
		return &refusal{error: fmt.Errorf("%s sent more than %d MB", c.base.Host, maxResponse>>20), scope: onePrompt}
	}
	fault, failed := faultIn(body)
	what := fmt.Sprintf("answered %d %s", status, http.StatusText(status))
	switch {
	case status/100 != 2:
	case failed: // OpenRouter passes on a provider's failure in a success
		what, status = "failed to reply", int(fault.Get("code").Int())
		if status < http.StatusBadRequest {
			status = http.StatusBadGateway
		}
	case gjson.ValidBytes(body) && gjson.ParseBytes(body).IsObject():
		return nil
	default:
		what = "sent something that is not a JSON object"
	}
	said := cmp.Or(fault.Get("message").Str, fault.Str, gjson.GetBytes(body, "message").Str, gjson.GetBytes(body, "detail").String(), string(body))
	r := &refusal{
		error: fmt.Errorf("%s %s%s", c.base.Host, what, c.quote(said)), status: status,
		reason: strings.ToLower(said + fault.Get("[code,type,param]").Raw),
	}
	return c.classify(r, fault)
}

// faultIn returns the error that a body holds, and whether the generation failed.
func faultIn(body []byte) (fault gjson.Result, failed bool) {
	for _, path := range []string{"error", "choices.0.error", "0.error"} {
		if fault := gjson.GetBytes(body, path); fault.IsObject() || fault.Str != "" {
			return fault, true
		}
	}
	return fault, gjson.GetBytes(body, "choices.0.finish_reason").Str == "error"
}

// classify sets the scope of a refusal, and adds what the user can do.
func (c *Client) classify(r *refusal, fault gjson.Result) error {
	flagged := fault.Get("metadata.flagged_input").Exists() || r.says("flagged", "moderation", "content_filter", "content_policy")
	tooLong := r.is(http.StatusRequestEntityTooLarge) || r.says("context_length", "context length", "context size", "context window", "too long")
	noSuchModel := r.says("model") && r.says("not_found", "not found", "not exist", "not a valid", "invalid model", "unknown model")
	switch {
	case r.status/100 == 3:
		r.error = fmt.Errorf("%w; redirects are not followed, so give the final address", r.error)
	case r.is(http.StatusPaymentRequired) || r.says("insufficient_quota", "credit balance"):
	case r.is(http.StatusUnauthorized) && c.Key == "":
		r.error = option.Errorf("%w; it needs a key, so give {KeyEnv}: OPENAI_API_KEY goes only to OpenAI and to OPENAI_BASE_URL", r.error)
	case retry.Busy(r.status):
		return retry.Passing(r)
	case r.ofTheRequest() && (flagged || tooLong):
		r.scope = onePrompt
	case noSuchModel || r.ofTheAddress():
		r.error = fmt.Errorf("%w; check the address and the model's name", r.error)
	case r.is(http.StatusUnauthorized, http.StatusForbidden) || r.says("api key", "api_key"): // Gemini answers a bad key with 400
		r.error = fmt.Errorf("%w; check the key and what it may use", r.error)
	case r.ofTheRequest() || r.status/100 == 2:
		r.scope = unknownScope
	}
	return r
}

// quote returns what a server has said, to follow a message of ours.
func (c *Client) quote(said string) string {
	if said = strings.TrimSpace(said); said == "" {
		return ""
	}
	return fmt.Sprintf(": %.300q", c.redact(said))
}

// shortestSecret leaves alone the keys of local servers, such as "0" or "none", which may be an answer.
const shortestSecret = 8

var keyLike = regexp.MustCompile(`[\w*/\\+=.~-]+`)

// redact takes the key out of an error, even a part of it, and the address's query, which may hold another.
func (c *Client) redact(text string) string {
	if c.base.RawQuery != "" {
		text = strings.ReplaceAll(text, "?"+c.base.RawQuery, "?[query]")
	}
	if len(c.Key) < shortestSecret {
		return text
	}
	return keyLike.ReplaceAllStringFunc(strings.ReplaceAll(text, c.Key, "[key]"), func(word string) string {
		for i := shortestSecret; i <= len(word); i++ {
			if strings.Contains(c.Key, word[i-shortestSecret:i]) {
				return "[key]"
			}
		}
		return word
	})
}
