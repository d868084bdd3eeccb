package chat

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/openai/openai-go/v3"
	sdk "github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"

	"github.com/logictool/logictool/internal/option"
)

// The alternatives of a token that we ask for, and those that every server with log-probabilities allows.
const (
	alternatives      = 10
	fewerAlternatives = 5
)

// fields returns the body of a request without its messages: ours, then the changes, then the user's.
// It sets no limit on tokens, since a reasoning model needs thousands, and servers disagree on the limit's name.
func (c *Client) fields(p Prompt, changes map[string]any) map[string]any {
	fields := map[string]any{"model": c.Model, "temperature": min(p.Sample, 1), "logprobs": true, "top_logprobs": alternatives}
	maps.Copy(fields, changes)
	if !p.Logprobs {
		delete(fields, "logprobs")
		delete(fields, "top_logprobs")
	}
	maps.Copy(fields, c.Fields)
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil || value == "" })
	if fields["logprobs"] != true {
		delete(fields, "top_logprobs")
	}
	return fields
}

// complete asks the server, and gives up each field of our own that it refuses, as reasoning models do.
func (c *Client) complete(ctx context.Context, p Prompt, tries int) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	var params openai.ChatCompletionNewParams
	for _, m := range p.Messages {
		if m.Role == "assistant" {
			params.Messages = append(params.Messages, openai.AssistantMessage(m.Content))
		} else {
			params.Messages = append(params.Messages, openai.UserMessage(m.Content))
		}
	}
	c.mu.Lock()
	changes := maps.Clone(c.conceded)
	c.mu.Unlock()
	for {
		fields := c.fields(p, changes)
		params.SetExtraFields(fields)
		completion, err := c.completions.New(ctx, params, sdk.WithHTTPClient(sender{c, tries}))
		if err == nil {
			c.note(completion.Usage, changes)
			return c.replyOf(completion)
		}
		if !c.concede(err, fields, changes) {
			return Reply{}, err
		}
	}
}

// concede adds the change that a refusal asks for, and reports whether there is one. The user's fields stay.
func (c *Client) concede(err error, sent, changes map[string]any) bool {
	r, ok := errors.AsType[*refusal](err)
	if !ok || !r.ofTheRequest() || r.scope == onePrompt {
		return false
	}
	refused := func(name string) bool {
		_, own := c.Fields[name]
		return !own && sent[name] != nil && r.says(name)
	}
	switch {
	case refused("top_logprobs") && sent["top_logprobs"] == alternatives:
		changes["top_logprobs"] = fewerAlternatives
	case refused("logprobs"):
		changes["logprobs"] = nil
	case refused("temperature"):
		changes["temperature"] = nil
	default:
		return false
	}
	return true
}

// note counts the tokens of a completion, and keeps the changes with which it was granted.
func (c *Client) note(usage openai.CompletionUsage, changes map[string]any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.usage.InputTokens += int(usage.PromptTokens)
	c.usage.OutputTokens += int(usage.CompletionTokens)
	maps.Copy(c.conceded, changes)
}

// replyOf takes only a generation that came to its own end.
func (c *Client) replyOf(completion *openai.ChatCompletion) (Reply, error) {
	if len(completion.Choices) == 0 {
		err := fmt.Errorf("%s sent something that is not a chat completion%s", c.base.Host, c.quote(completion.RawJSON()))
		return Reply{}, &refusal{error: err, scope: unknownScope}
	}
	choice := completion.Choices[0]
	reply := Reply{Text: textOf(choice.Message), Tokens: tokensOf(choice.Logprobs.Content), Model: completion.Model}
	var err error
	switch reason := strings.ToLower(choice.FinishReason); reason {
	case "stop", "eos", "eos_token", "stop_sequence", "end_turn", "":
		if strings.TrimSpace(reply.Text) == "" {
			err = fmt.Errorf("the model gave no reply%s", c.quote(choice.Message.Refusal))
		}
	case "length":
		err = option.Errorf("the reply was cut off at the limit of tokens, which {Request} can raise%s", c.quote(reply.Text))
	default:
		err = fmt.Errorf("the reply was ended by %.40q%s", reason, c.quote(reply.Text))
	}
	if err != nil {
		return Reply{}, &refusal{error: err, scope: onePrompt}
	}
	if len(c.Key) >= shortestSecret && strings.Contains(reply.Text, c.Key) {
		reply.Text, reply.Tokens = strings.ReplaceAll(reply.Text, c.Key, "[key]"), nil
	}
	return reply, nil
}

// textOf leaves out the model's thinking, which comes in a field or a part of its own.
func textOf(message openai.ChatCompletionMessage) string {
	content := gjson.Parse(message.JSON.Content.Raw())
	text := content.Str
	for _, part := range content.Get(`#(type=="text")#.text`).Array() {
		text += part.Str
	}
	return text
}

// tokensOf keeps the alternatives only near the ends, where an answer stands, so that long reasoning does not fill the cache.
func tokensOf(content []openai.ChatCompletionTokenLogprob) (tokens []Token) {
	const near = 128
	for i, t := range content {
		token := Token{Text: t.Token, Logprob: t.Logprob}
		if i < near || i >= len(content)-near {
			for _, other := range t.TopLogprobs {
				token.Top = append(token.Top, Token{Text: other.Token, Logprob: other.Logprob})
			}
		}
		tokens = append(tokens, token)
	}
	return tokens
}
