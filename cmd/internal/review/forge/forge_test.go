package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"hadvise/cmd/internal/review/forge/forgetest"
)

type harness struct {
	*forgetest.Server
	forge Forge
	waits []time.Duration
}

func connect(t *testing.T, server *forgetest.Server, open func(Account, string, int) (Forge, error)) *harness {
	t.Helper()
	h := &harness{Server: server}
	h.Head, h.Base, h.Target = "head", "base", "target"
	h.Files = []forgetest.File{{Old: "old.hql", New: "new.hql", Status: 'R', Patch: twoHunks}}
	record := func(_ context.Context, wait time.Duration) error {
		if wait > 0 {
			h.waits = append(h.waits, wait)
		}
		return nil
	}
	var err error
	if h.forge, err = open(Account{server.URL, forgetest.Token, record}, forgetest.Repository, forgetest.Number); err != nil {
		t.Fatal(err)
	}
	return h
}

func onBoth(t *testing.T, test func(*testing.T, *harness)) {
	t.Run("github", func(t *testing.T) { test(t, connect(t, forgetest.GitHub(t), NewGitHub)) })
	t.Run("gitlab", func(t *testing.T) { test(t, connect(t, forgetest.GitLab(t), NewGitLab)) })
}

// refuse answers the next n requests with an error, and returns a count of those that it saw.
func (h *harness) refuse(n, status int, message string, header ...string) *int {
	seen := new(0)
	h.Intercept = func(w http.ResponseWriter, _ *http.Request) bool {
		if *seen++; *seen > n {
			return false
		}
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		forgetest.Refuse(w, status, message)
		return true
	}
	return seen
}

func TestListsFollowPages(t *testing.T) {
	onBoth(t, func(t *testing.T, h *harness) {
		for i := range 250 {
			h.Files = append(h.Files, forgetest.File{Old: fmt.Sprint(i), New: fmt.Sprint(i), Status: "ADM"[i%3]})
			h.Add(forgetest.Comment{Author: h.Login, Body: Marker, Path: []string{"", "new.hql"}[i%2]})
		}
		request, err := h.forge.Request(t.Context())
		if err != nil || len(request.Files) != 251 {
			t.Fatalf("got %d files, %v", len(request.Files), err)
		}
		for i, want := range []string{"old.hql>new.hql", ">0", "1>", "2>2"} {
			if got := request.Files[i].OldPath + ">" + request.Files[i].NewPath; got != want {
				t.Errorf("file %d is %s, want %s", i, got, want)
			}
		}
		if comments, err := h.forge.Comments(t.Context()); len(comments) != 250 {
			t.Errorf("got %d comments, %v", len(comments), err)
		}
	})
}

func TestCommentsAreOnlyOurOwn(t *testing.T) {
	for _, login := range []string{forgetest.Self, "our-app[bot]", "a-person"} {
		onBoth(t, func(t *testing.T, h *harness) {
			h.Login = login
			own := h.Add(forgetest.Comment{Author: login, Body: Marker, Path: "new.hql"})
			h.Add(forgetest.Comment{Author: login, Body: Marker, Path: "new.hql", ReplyTo: own.ID})
			h.Add(forgetest.Comment{Author: login, Body: "> " + Marker})
			h.Add(forgetest.Comment{Author: "another[bot]", Body: Marker})
			h.Add(forgetest.Comment{Author: "someone", Body: Marker, Path: "new.hql"})
			if comments, err := h.forge.Comments(t.Context()); len(comments) != 1 || comments[0].ID != int64(own.ID) {
				t.Errorf("as %s: got %+v, %v", login, comments, err)
			}
		})
	}
}

func TestPostOnAddedAndUnchangedLines(t *testing.T) {
	onBoth(t, func(t *testing.T, h *harness) {
		request, _ := h.forge.Request(t.Context())
		file := &request.Files[0]
		left, err := h.forge.Post(t.Context(), request, []Draft{{file, 2, 2, "added"}, {file, 10, 11, "unchanged"}})
		if len(left) != 0 || err != nil || len(h.Own(true)) != 2 {
			t.Errorf("left %v, %v; posted %d", left, err, len(h.Own(true)))
		}
		if left, err := h.forge.Post(t.Context(), request, []Draft{{file, 5, 5, "outside"}}); len(left) != 1 || err != nil {
			t.Errorf("outside the diff: left %v, %v", left, err)
		}
	})
}

func TestRateLimitsAreWaitedOut(t *testing.T) {
	reset := fmt.Sprint(time.Now().Add(100 * time.Second).Unix())
	for name, c := range map[string]struct {
		status      int
		message     string
		header      []string
		least, most time.Duration
	}{
		"retry-after":     {429, "", []string{"Retry-After", "7"}, 7 * time.Second, 7 * time.Second},
		"403 retry-after": {403, "", []string{"Retry-After", "7", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset}, 7 * time.Second, 7 * time.Second},
		"reset":           {403, "", []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset}, time.Second, 101 * time.Second},
		"no header":       {403, "You have exceeded a secondary rate limit", nil, time.Minute, time.Minute},
	} {
		onBoth(t, func(t *testing.T, h *harness) {
			h.refuse(1, c.status, c.message, c.header...)
			err := h.forge.PostSummary(t.Context(), "text")
			if err != nil || len(h.Comments) != 1 || len(h.waits) != 1 || h.waits[0] < c.least || h.waits[0] > c.most {
				t.Errorf("%s: %v; %d comments after waits of %v", name, err, len(h.Comments), h.waits)
			}
		})
	}
}

func TestRetriesAreBounded(t *testing.T) {
	onBoth(t, func(t *testing.T, h *harness) {
		for wait, want := range map[string]int{"1": maxAttempts, "3600": 1} {
			seen := h.refuse(100, 403, "", "Retry-After", wait)
			if err := h.forge.PostSummary(t.Context(), "text"); err == nil || errors.Is(err, ErrReadOnly) || *seen != want {
				t.Errorf("told to wait %s s: %v after %d requests", wait, err, *seen)
			}
		}
	})
}

func TestServerErrorsRepeatReadsButNotPosts(t *testing.T) {
	onBoth(t, func(t *testing.T, h *harness) {
		h.refuse(2, 502, "")
		if _, err := h.forge.Request(t.Context()); err != nil {
			t.Error(err)
		}
		seen := h.refuse(1, 502, "")
		if err := h.forge.PostSummary(t.Context(), "text"); err == nil || *seen != 1 {
			t.Errorf("%v after %d requests", err, *seen)
		}
	})
}

func TestReadOnlyTokenIsNoRateLimit(t *testing.T) {
	onBoth(t, func(t *testing.T, h *harness) {
		h.ReadOnly = true
		if err := h.forge.PostSummary(t.Context(), "text"); !errors.Is(err, ErrReadOnly) || len(h.waits) > 0 {
			t.Errorf("%v after waits of %v", err, h.waits)
		}
	})
}

func TestRedirectsStayOnTheHost(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the other server got %s", r.URL)
	}))
	defer other.Close()
	onBoth(t, func(t *testing.T, h *harness) {
		for target, wantErr := range map[string]bool{"": false, other.URL: true} {
			h.Intercept = func(w http.ResponseWriter, r *http.Request) bool {
				h.Intercept = nil
				http.Redirect(w, r, target+r.URL.RequestURI(), http.StatusTemporaryRedirect)
				return true
			}
			if err := h.forge.PostSummary(t.Context(), "text"); (err != nil) != wantErr {
				t.Errorf("redirected to %q: %v", target, err)
			}
		}
	})
}

func TestAddressMustBePlain(t *testing.T) {
	for _, address := range []string{"", "127.0.0.1", "ftp://127.0.0.1", "http://user:hunter2@127.0.0.1", "http://user:hunter2@[bad"} {
		if _, err := newHTTPClient(Account{URL: address}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: %v", address, err)
		}
	}
}
