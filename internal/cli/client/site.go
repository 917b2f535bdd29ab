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
	bare := !strings.Contains(text, "://")
	if bare {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return "", false
	}
	if u.Host = strings.ToLower(u.Host); bare && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()) != nil) {
		u.Scheme = "http"
	}
	host := strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u.Scheme + "://" + host + strings.TrimSuffix(strings.TrimRight(u.EscapedPath(), "/"), prefix), true
}

// InTheClear reports whether what is sent to the site crosses a network unencrypted.
func (c *Client) InTheClear() bool {
	u, err := url.Parse(c.Site)
	return err == nil && u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}

// Page is the address of one of the site's pages, for a browser.
func (c *Client) Page(segments ...string) string { return c.Site + at(segments...) }
