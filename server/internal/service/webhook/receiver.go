package webhook

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"glimwick/server/internal/scoresheet"
	"glimwick/server/internal/store"
)

// maxAnswerBytes is how much of an answer is read, only so that its connection can be used again.
const maxAnswerBytes = 16 << 10

// topics are those that a receiver can ask for.
var topics = []store.Topic{store.Topic(scoresheet.Round), store.Topic(scoresheet.Cup), store.Topic(scoresheet.Tournament), store.ReportTopic}

// Receiver is one of the operator's addresses, as it may be shown. The rest of an address is often its password.
type Receiver struct {
	// ID is a hash of the address, and so the same on every node.
	ID string `json:"id"`
	// Origin is the scheme, host and port.
	Origin string `json:"origin"`
	// Plain is true if it gets a line for a chat, in place of the data.
	Plain  bool          `json:"plain"`
	Topics []store.Topic `json:"topics"`

	address *url.URL
}

// parseReceiver reads an address. Its fragment, which is never sent, has options with + between them: plain, and the topics that it wants.
func parseReceiver(address string) (Receiver, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Receiver{}, errors.New("it is no http or https URL") // the parser's own error would quote it
	}
	r := Receiver{Origin: u.Scheme + "://" + u.Host, Plain: takesPlain(u.Hostname()), address: u}
	for option := range strings.FieldsFuncSeq(strings.ToLower(u.Fragment), func(c rune) bool { return c == '+' }) {
		switch topic := store.Topic(option); {
		case option == "plain":
			r.Plain = true
		case slices.Contains(topics, topic):
			r.Topics = append(r.Topics, topic)
		default:
			return Receiver{}, errors.New("after its # it may have plain, round, cup, tournament and report, with + between them")
		}
	}
	if r.Topics == nil {
		r.Topics = topics
	}
	u.Fragment, u.RawFragment = "", ""
	sum := sha256.Sum256([]byte(u.String()))
	r.ID = hex.EncodeToString(sum[:6])
	return r, nil
}

// takesPlain knows the hosts that would refuse anything else.
func takesPlain(host string) bool {
	return slices.ContainsFunc([]string{"discord.com", "discordapp.com", "hooks.slack.com"}, func(chat string) bool {
		return strings.HasSuffix("."+strings.ToLower(host), "."+chat)
	})
}

// An answer is what came of one try.
type answer struct {
	accepted bool
	// summary is in our own words. What a receiver says may repeat its address, so none of it is kept.
	summary string
	// retryAfter is how long the receiver has asked to be left alone.
	retryAfter time.Duration
}

// post makes one request. It uses a transport and no client, so it follows no redirect.
func (r Receiver) post(ctx context.Context, transport http.RoundTripper, header http.Header, body []byte) answer {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.address.String(), bytes.NewReader(body))
	if err != nil {
		return answer{summary: "The address cannot be used."}
	}
	request.Header = header
	if user := r.address.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return answer{summary: explain(ctx, err)}
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // the status is the whole answer

	status := response.StatusCode
	got := answer{accepted: status/100 == 2, summary: strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status)))}
	if status/100 == 3 {
		got.summary += ", and no redirect is followed"
	}
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil {
		got.retryAfter = time.Duration(seconds) * time.Second
	}
	return got
}

func explain(ctx context.Context, err error) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "It did not answer in time."
	}
	if ctx.Err() != nil {
		return "This server stopped before the answer came."
	}
	if untrusted, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return fmt.Sprintf("Its certificate is not trusted: %.200s.", untrusted.Err)
	}
	if network, is := errors.AsType[*net.OpError](err); is {
		return fmt.Sprintf("It cannot be reached: %.200s.", network.Err)
	}
	return "It gave no valid HTTP answer."
}
