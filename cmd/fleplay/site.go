package main

import (
	"net/url"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/server/site"
	"github.com/fleplay/fleplay/web"
)

// embeddedPage is a variable so that tests need no build of the page.
var embeddedPage = web.Files

func loadSite(_ *cobra.Command, settings site.Settings) (*site.Site, error) {
	files, err := embeddedPage()
	if err != nil {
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
