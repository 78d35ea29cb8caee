package main

import (
	"errors"
	"net/url"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/server/firstbuild"
	"github.com/fleplay/fleplay/server/site"
	"github.com/fleplay/fleplay/web"
)

// embeddedPage is a variable so that tests need no build of the page.
var embeddedPage = web.Files

// loadSite gives the page inside this program. One from `go install` has none, and builds it once.
func loadSite(command *cobra.Command, settings site.Settings) (*site.Site, error) {
	files, err := embeddedPage()
	if err != nil {
		return nil, err
	}
	page, err := site.Load(files, settings)
	if !errors.Is(err, site.ErrNotBuilt) {
		return page, err
	}
	// Only a module that the go command downloaded has a checksum.
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Sum == "" {
		return nil, errors.New("this program was compiled without its page; in the checkout, use `make run`, `make build` or `make install`")
	}
	if files, err = firstbuild.Page(command.Context(), info.Main, command.ErrOrStderr()); err != nil {
		return nil, err
	}
	return site.Load(files, settings)
}

// publicURLFlag is --public-url. Its URL ends with a slash, and is nil if the flag is not given.
type publicURLFlag struct{ URL *url.URL }

func (f *publicURLFlag) addTo(command *cobra.Command) {
	command.Flags().Var(f, "public-url", "the address at which other people reach the playground, for links and snippets")
}

func (f *publicURLFlag) Set(text string) (err error) {
	f.URL, err = site.ParsePublicURL(text)
	return err
}

func (f *publicURLFlag) String() string {
	if f.URL == nil {
		return ""
	}
	return f.URL.String()
}

func (*publicURLFlag) Type() string { return "URL" }
