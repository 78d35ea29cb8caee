package room

import (
	"net/http"
	"testing"
)

func TestOnlyAProxyOfOursCanNameTheAddress(t *testing.T) {
	for _, test := range []struct {
		remote  string
		proxied bool
		want    string
	}{
		{"127.0.0.1:9", true, "198.51.100.2"},
		{"127.0.0.1:9", false, "127.0.0.1"},
		{"203.0.113.7:9", true, "203.0.113.7"},
		{"[2001:db8::5]:9", false, "2001:db8::/64"},
	} {
		request := &http.Request{RemoteAddr: test.remote, Header: http.Header{"X-Forwarded-For": {"192.0.2.1, 198.51.100.2"}}}
		if got := addressOf(request, test.proxied); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
