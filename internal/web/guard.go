package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
)

// A guard lets through the one browser that has the token. The archive holds all that was ever pasted.
type guard struct {
	next  http.Handler
	token string
	// ticket stands for the token once. It is for the command line that starts
	// a browser, which other users of the machine can read.
	ticket       string
	isTicketUsed atomic.Bool
}

func newGuard(next http.Handler) *guard {
	return &guard{next: http.NewCrossOriginProtection().Handler(next), token: rand.Text(), ticket: rand.Text()}
}

var headers = map[string]string{
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cache-Control":                "no-store", // or the browser's cache would keep what is later forgotten
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range headers {
		w.Header().Set(name, value)
	}
	host := url.URL{Host: r.Host}
	// A name that someone else's DNS points at this machine would make their pages ours.
	if !slices.Contains([]string{"127.0.0.1", "localhost"}, strings.ToLower(host.Hostname())) {
		http.Error(w, "cclake answers only at 127.0.0.1 and localhost.", http.StatusMisdirectedRequest)
		return
	}
	// Ports share their cookies, so two sites on one machine need two names.
	cookie := &http.Cookie{Name: "cclake-" + host.Port(), Value: g.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}
	query := r.URL.Query()
	given := query.Get("token")
	switch {
	case isSecret(given, g.token), isSecret(given, g.ticket) && !g.isTicketUsed.Swap(true):
		http.SetCookie(w, cookie)
		query.Del("token")
		http.Redirect(w, r, address{"/" + strings.TrimLeft(r.URL.EscapedPath(), "/"), query}.String(), http.StatusSeeOther)
	case r.Header.Get("Sec-Fetch-Site") == "same-site": // a page of another local server, which gets our cookie sent for it
		http.Error(w, "cclake does not answer the pages of other local servers.", http.StatusForbidden)
	case slices.ContainsFunc(r.CookiesNamed(cookie.Name), func(c *http.Cookie) bool { return isSecret(c.Value, g.token) }):
		g.next.ServeHTTP(w, r)
	default:
		http.Error(w, "Open the address that `cclake serve` printed. It has a token, which is new at each start.", http.StatusForbidden)
	}
}

func isSecret(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

func entrance(listener net.Listener, token string) string {
	return "http://" + listener.Addr().String() + "/?token=" + token
}
