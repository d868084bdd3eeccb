// Package retry says when and how long we wait for a server that is busy. The model hub and chat servers share it.
package retry

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	maxBackoff = time.Minute
	maxWait    = 10 * time.Minute // that a server may ask for
)

type passingError struct{ error }

func (e passingError) Unwrap() error { return e.error }

// Passing marks a failure that another try may not meet.
func Passing(err error) error { return passingError{err} }

// IsPassing reports whether err was marked by [Passing].
func IsPassing(err error) bool { return errors.As(err, new(passingError)) }

// Busy reports whether a status says that the server may do better later.
func Busy(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status >= 500 && status != http.StatusNotImplemented
}

// A Policy says how often a request is sent.
type Policy struct {
	Tries int
	Pause time.Duration // before the second try; it doubles each time
	Warn  func(format string, args ...any)
}

// Do sends req until handle returns anything but a passing failure, or the tries are spent, and returns that.
// The handler gets a response, which Do closes, or the reason why there is none.
func (p Policy) Do(client *http.Client, req *http.Request, handle func(*http.Response, error) error) error {
	request, err := retryablehttp.FromRequest(req)
	if err != nil {
		return err
	}
	var failure error
	retrier := retryablehttp.Client{
		HTTPClient: client, RetryMax: p.Tries - 1, RetryWaitMin: p.Pause, RetryWaitMax: maxBackoff,
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
		CheckRetry: func(ctx context.Context, resp *http.Response, err error) (bool, error) {
			failure = handle(resp, err)
			if resp != nil {
				resp.Body.Close()
			}
			switch wait := askedWait(resp); {
			case failure != nil && ctx.Err() != nil:
				return false, ctx.Err()
			case IsPassing(failure) && wait > maxWait:
				return false, fmt.Errorf("%s; it asks for a wait of %v, so try again then", failure.Error(), wait.Round(time.Second))
			}
			return IsPassing(failure), failure
		},
		Backoff: func(least, most time.Duration, try int, resp *http.Response) time.Duration {
			pause := max(retryablehttp.DefaultBackoff(least, most, try, nil), askedWait(resp))
			p.Warn("%v; trying again in %v", failure, pause.Round(100*time.Millisecond))
			return pause
		},
	}
	_, err = retrier.Do(request) //nolint:bodyclose // CheckRetry has closed it
	return err
}

// reset finds the seconds until a limit ends in the hub's header, as in `"resolvers";r=0;t=55`.
var reset = regexp.MustCompile(`;\s*t=(\d+)`)

// askedWait returns how long a response says to wait, or 0.
func askedWait(resp *http.Response) time.Duration {
	if resp == nil {
		return 0
	}
	wait := retryablehttp.DefaultBackoff(0, 0, 0, resp) // from Retry-After
	if m := reset.FindStringSubmatch(resp.Header.Get("RateLimit")); m != nil && resp.StatusCode == http.StatusTooManyRequests {
		seconds, _ := strconv.ParseInt(m[1], 10, 32) // the largest, if it is larger
		wait = max(wait, time.Duration(seconds)*time.Second)
	}
	return wait
}
