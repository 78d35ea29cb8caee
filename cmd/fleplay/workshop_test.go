package main

import (
	"net"
	"net/url"
	"strings"
	"testing"
)

func TestWorkshopAnnouncesWhereToJoin(t *testing.T) {
	public, _ := url.Parse("https://example.com/fle/")
	for _, c := range []struct {
		ip     string
		public *url.URL
		want   string
		qr     bool
	}{
		{"192.0.2.7", nil, "Others join at   http://192.0.2.7:8080/workshop\n", true},
		{"127.0.0.1", public, "Others join at   https://example.com/fle/workshop\n", true},
		{"127.0.0.1", nil, "Other devices cannot reach this address", false},
	} {
		var out strings.Builder
		if err := announceWorkshop(&out, &net.TCPAddr{IP: net.ParseIP(c.ip), Port: 8080}, c.public); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(out.String(), c.want) || strings.Contains(out.String(), "█") != c.qr {
			t.Errorf("on %s, want %q and QR code %v:\n%s", c.ip, c.want, c.qr, out.String())
		}
	}
}
