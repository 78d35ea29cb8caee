package site

import (
	"errors"
	"html"
	"net/url"
	"regexp"
	"strings"
)

// Settings tell the page how it is deployed, through its <meta name="fleplay-…" content=""> tags.
type Settings struct {
	// PublicURL is where other people reach the site, from ParsePublicURL; nil if it is not known.
	PublicURL *url.URL
	// Static says that no fleplay server stands behind the files.
	Static bool
}

// ParsePublicURL checks the address of a site's top folder, and ends its path with a slash.
func ParsePublicURL(text string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return nil, errors.New("want a whole address, such as https://example.com/fleplay/")
	case address.User != nil:
		return nil, errors.New("the address goes into every shared link, so it cannot hold a user name or password")
	case address.RawQuery != "" || address.ForceQuery || address.Fragment != "":
		return nil, errors.New("want the address of a folder, without ? or #")
	}
	if strings.HasSuffix(address.Path, "/"+indexPage) {
		address = address.JoinPath("..")
	}
	return address.ResolveReference(&url.URL{Path: "/"}).JoinPath(address.EscapedPath(), "/"), nil
}

func (s Settings) apply(page []byte) []byte {
	if s.PublicURL != nil {
		page = setMeta(page, "fleplay-public-url", s.PublicURL.String())
	}
	if s.Static {
		page = setMeta(page, "fleplay-static", "true")
	}
	return page
}

func setMeta(page []byte, name, content string) []byte {
	start := `<meta name="` + name + `" content="`
	return regexp.MustCompile(start+`[^"]*`).ReplaceAllLiteral(page, []byte(start+html.EscapeString(content)))
}
