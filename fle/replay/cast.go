package replay

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zklog"
)

// cast is the ensemble that wrote the logs.
type cast struct {
	scenario *scenario.Scenario
	*fle.Ensemble
	// servers is indexed by seat, and logged lists those that have a log.
	servers, logged []*server
	// guessed is set if the members come from the logs, and hiddenGroups if they then have unknown groups.
	guessed, hiddenGroups bool
	// strangers are named in the logs, and not in the configuration.
	strangers []fle.ID
	// hosts gives the server at each host name and IP address, or zklog.NoID if there are several.
	hosts map[string]fle.ID
}

// server is one member: its log, if it has one, and its state as the replay goes.
type server struct {
	seat    fle.Seat
	id      fle.ID
	entries []zklog.Entry
	stints  []*stint
	holds   map[said][]*hold
	// sends has, for each entry that is an arrival from another server, its send.
	sends []*send
	role
}

// mention is what the logs say about one id.
type mention struct {
	votes, observes bool
	// onlyLearns stays set while it is known only as a leader's learner, which is how 3.4 shows an observer.
	onlyLearns bool
	name       string
}

func castOf(log *zklog.Log, known *scenario.Scenario) (*cast, error) {
	c := &cast{guessed: known == nil, hosts: map[string]fle.ID{}}
	mentions := c.gather(log)
	if len(mentions) > fle.MaxMembers {
		return nil, fmt.Errorf("the logs name %d servers, and an ensemble has at most %d", len(mentions), fle.MaxMembers)
	}
	var members []fle.Member
	if known != nil {
		members = slices.Clone(known.Ensemble.Members())
	}
	for _, id := range slices.Sorted(maps.Keys(mentions)) {
		if m := mentions[id]; known == nil {
			members = append(members, fle.Member{ID: id, Observer: m.observes || m.onlyLearns && !m.votes})
		} else if known.Ensemble.Seat(id) == fle.NoSeat {
			members, c.strangers = append(members, fle.Member{ID: id, Observer: true}), append(c.strangers, id)
		}
	}
	var err error
	if c.Ensemble, err = fle.NewEnsemble(members); err != nil {
		return nil, fmt.Errorf("the logs do not show an ensemble: %w", err)
	}
	c.hiddenGroups = log.Grouped && !c.Grouped()
	c.describe(log, known, mentions)
	for seat, member := range c.Members() {
		c.servers = append(c.servers, &server{seat: fle.Seat(seat), id: member.ID, role: role{leader: fle.NoSeat}})
	}
	for _, logged := range log.Servers {
		s := c.servers[c.Seat(logged.ID)]
		s.entries, c.logged = logged.Entries, append(c.logged, s)
	}
	return c, nil
}

func (c *cast) gather(log *zklog.Log) map[fle.ID]*mention {
	mentions := map[fle.ID]*mention{}
	of := func(id fle.ID, asLearner bool) *mention {
		m := mentions[id]
		if m == nil {
			if m = (&mention{onlyLearns: true}); id >= 0 {
				mentions[id] = m
			}
		}
		m.onlyLearns = m.onlyLearns && asLearner
		return m
	}
	for _, server := range log.Servers {
		me, looked := of(server.ID, false), false
		for i := range server.Entries {
			switch e := &server.Entries[i]; e.Kind {
			case zklog.Looking:
				looked = true
				me.observes = e.Zxid == fle.Zxid(fle.Nobody)
			case zklog.Settled:
				me.observes = e.Own == fle.Observing
			case zklog.Listening:
				c.locate(server.ID, me, e.Word)
			case zklog.Notified:
				of(e.Peer, false)
				if e.Leader >= 0 {
					of(e.Leader, false)
				}
			case zklog.DialFailed:
				c.locate(e.Peer, of(e.Peer, false), e.Word)
			case zklog.HungUp:
				of(e.Peer, false)
			case zklog.LearnerSyncing:
				// Without the election in the log, a follower's votes are not in it either.
				of(e.Peer, looked)
			case zklog.LearnerJoined:
				m := of(e.Peer, looked)
				m.votes = m.votes || strings.Contains(e.Word, ":participant")
				m.observes = m.observes || strings.Contains(e.Word, ":observer")
				if !strings.Contains(e.Word, "@") {
					c.locate(e.Peer, m, e.Word)
				}
			case zklog.Confirmed:
				for _, id := range idsIn(e.Word) {
					of(id, false)
				}
			default:
				// A broken connection names no member: in 3.4, a port scanner's first bytes are taken for an id.
			}
		}
	}
	return mentions
}

// hostsIn splits an address as Java prints it, "zoo2/10.0.0.2:3888", into the name and the IP address.
func hostsIn(address string) (name, ip string) {
	name, ip, resolved := strings.Cut(address, "/")
	if !resolved {
		name, _, _ = strings.Cut(address, ":")
		return name, ""
	}
	name, _, _ = strings.Cut(name, ":")
	return name, ip[:max(strings.LastIndexByte(ip, ':'), 0)]
}

func (c *cast) locate(id fle.ID, m *mention, address string) {
	name, ip := hostsIn(address)
	for _, host := range []string{name, ip} {
		if earlier, ok := c.hosts[host]; ok && earlier != id {
			c.hosts[host] = zklog.NoID
		} else if host != "" && host != "0.0.0.0" && host != "<unresolved>" && host[0] != '[' {
			c.hosts[host] = id
		}
	}
	if m.name == "" && name != "0.0.0.0" {
		m.name = name
	}
}

// at finds the server at an address, or returns zklog.NoID.
func (c *cast) at(address string) fle.ID {
	name, ip := hostsIn(address)
	for _, host := range []string{name, ip} {
		if id, ok := c.hosts[host]; ok {
			return id
		}
	}
	return zklog.NoID
}

func (c *cast) describe(log *zklog.Log, known *scenario.Scenario, mentions map[fle.ID]*mention) {
	sc := scenario.New(c.Ensemble)
	if known != nil {
		sc.Settings = known.Settings
	}
	sc.Settings = fle.Settings{
		TickTime:  cmp.Or(log.Settings.TickTime, sc.Settings.TickTime),
		InitLimit: cmp.Or(log.Settings.InitLimit, sc.Settings.InitLimit),
		SyncLimit: cmp.Or(log.Settings.SyncLimit, sc.Settings.SyncLimit),
	}
	for seat, member := range c.Members() {
		if m := mentions[member.ID]; m != nil && c.hosts[m.name] == member.ID {
			sc.Names[seat] = label(m.name)
		}
		if known != nil && known.Ensemble.Seat(member.ID) != fle.NoSeat {
			sc.Names[seat] = cmp.Or(known.Names[known.Ensemble.Seat(member.ID)], sc.Names[seat])
		}
	}
	c.scenario = sc
}

// label shortens a host name. Anything that is not one gives no label, so a log cannot write into a scenario.
func label(host string) string {
	if _, err := netip.ParseAddr(host); err == nil && !strings.Contains(host, ":") {
		return host
	}
	host, _, _ = strings.Cut(host, ".")
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789-_"
	if len(host) > 63 || strings.Trim(strings.ToLower(host), letters) != "" || host == "localhost" {
		return ""
	}
	return host
}

// startAtZero makes times count from just before the first line, and returns when that is.
func (c *cast) startAtZero() time.Duration {
	origin := never
	for _, s := range c.logged {
		origin = min(origin, s.entries[0].At-shortestFlight)
	}
	for _, s := range c.logged {
		s.shift(-origin)
	}
	return origin
}

func (s *server) shift(by time.Duration) {
	for i := range s.entries {
		s.entries[i].At += by
	}
}
