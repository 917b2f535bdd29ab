package client

import (
	"net"
	"net/url"
	"strings"
)

// ParseSite gives a site's address one spelling, and reports whether it is an address. With no
// scheme it means https, unless the host is localhost or an IP address, which seldom have a certificate.
func ParseSite(text string) (site string, ok bool) {
	text = strings.TrimSpace(text)
	hasScheme := strings.Contains(text, "://")
	if !hasScheme {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || !isSiteURL(u) {
		return "", false
	}
	u.Host = strings.ToLower(u.Host)
	if !hasScheme && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()) != nil) {
		u.Scheme = "http"
	}

	defaultPort := ":443"
	if u.Scheme == "http" {
		defaultPort = ":80"
	}
	host := strings.TrimSuffix(u.Host, defaultPort)
	path := strings.TrimRight(u.EscapedPath(), "/")
	return u.Scheme + "://" + host + strings.TrimSuffix(path, apiPrefix), true
}

func isSiteURL(u *url.URL) bool {
	if u.Scheme != "http" && u.Scheme != "https" {
		return false
	}
	return u.Hostname() != "" && u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

// InTheClear reports whether what is sent to the site crosses a network unencrypted.
func (c *Client) InTheClear() bool {
	u, err := url.Parse(c.Site)
	if err != nil || u.Scheme != "http" {
		return false
	}
	return u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}

// Page is the address of one of the site's pages, for a browser.
func (c *Client) Page(segments ...string) string { return c.Site + pathOf(segments...) }
