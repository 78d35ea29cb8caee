package zkconfig_test

import (
	"bytes"
	"encoding/base64"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

var (
	record = flag.String("record", "", "ask the ZooKeeper on this class path for the verdicts again")
	cases  = flag.Int("cases", 2000, "how many configurations to record")
)

const verdictsFile = "testdata/zookeeper/verdicts.txt"

// oddLines are things that people write, and things that only a parser would think of.
var oddLines = strings.Split(`server.4=d:2888:3888
server.4=d:2888:3888:observer
server.4=d:2888:3888:OBSERVER;2181
server.4=d:2888:3888:observer ;2181
server.4=d:2888:3888: participant
server.4=d:2888:3888:voter
server.4=d:2888:3888;2181:observer
server.4=d:2888:3888;d:2181
server.4=d:2888:3888;[::1]:2181
server.4=d:2888:3888;[2181]
server.4=d:2888:3888;a:b:2181
server.4=d:2888:3888;
server.4=d:2888:3888;;
server.4=d:2888:3888;2181;2182
server.4=d:2888:3888:
server.4=d:2888:3888::4
server.4=d:2888:3888|
server.4=d:2888:3888|e:2888:3888
server.4=d:2888
server.4=d
server.4=
server.4=;
server.4=:2888:3888
server.4==d:2888:3888
server.4=d:2888:2888
server.4=d:2888:65536
server.4=d:-1:3888
server.4=d:+2888:03888
server.4=d:2888: 3888
server.4=d:2888:3888 # the new one
server.4=d：2888：3888
server.4=[2001:db8::4]:2888:3888
server.4=[2001:db8::4]2888:3888
server.4=[2001:db8::4:2888:3888
server.4=[2001:db8::4]:
server.4=2001:db8::4:2888:3888
server.4=d\:2888\:3888
server\u002e4=d:2888:3888
server.4 d:2888:3888
server.4:d:2888:3888
server.0=z:2888:3888
server.+5=e:2888:3888
server.300=e:2888:3888
server.x=e:2888:3888
server.=e:2888:3888
server.1.5=e:2888:3888
server.2=other:2888:3888
server.2=b:2888:3888:observer
server.3=c:2888:3888:observer
server.1=a:2888:3888;2181
server.1=a:2888:3888;2182
serverCnxnFactory=x
group.1=1:2:3
group.1=1:2
group.2=3
group.2=3:4
group.3=4
group.1=1:2:3:
group.1=1::2:3
group.1=1,2,3
group.1=1:1:2:3
group.1=
group.1=:
group.a=1:2:3
groups=1:2:3
group=1
weight.1=0
weight.2=3
weight.3=0
weight.4=0
weight.4=2
weight.9=1
weight.1=1.5
weight.1=
weights.2=2
tickTime=500
tickTime=0
tickTime=2s
tickTime=
tickTime=99999999999
tickTime=2000 # ms
ticktime=100
initLimit=0
initLimit=+7
syncLimit=0
syncLimit=two
clientPort=70000
clientPort=0
clientPort=
clientPortAddress=127.0.0.1
secureClientPortAddress=127.0.0.1
maxClientCnxns=many
minSessionTimeout=50000
maxSessionTimeout=1000
maxSessionTimeout=-1
electionAlg=3
electionAlg=0
peerType=Observer
peerType=follower
standaloneEnabled=false
standaloneEnabled=FALSE
standaloneEnabled=no
quorumListenOnAllIPs=yes
sslQuorum=1
syncEnabled=true
jvm.pause.monitor=on
jvm.pause.sleep.time.ms=1s
jvm.pause.info-threshold.ms=x
jvm.pause.warn-threshold.ms=99999999999
autopurge.purgeInterval=1h
quorum.auth.enableSasl=true
quorum.auth.learnerRequireSasl=true
quorum.auth.serverRequireSasl=true
dataLogDir=C:\zookeeper\log
dataLogDir=C:\users\zk
dataLogDir=
dataLogDir=./
dataLogDir=/
dataLogDir=./log
ssl.keyStore.password=p#ss=${word
=nothing
: nothing
# comment \
! comment
Production ensemble
\`, "\n")

// variation is a small ensemble's zoo.cfg with a few things changed.
func variation(seed int) string {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	lines := []string{
		"tickTime=2000", "initLimit=10", "syncLimit=5", "dataDir=DATA", "clientPort=2181",
		"server.1=a:2888:3888", "server.2=b:2888:3888", "server.3=c:2888:3888",
	}
	if random.IntN(3) == 0 {
		lines = append(lines, "group.1=1:2", "group.2=3")
	}
	if seed < len(oddLines) {
		return strings.Join(append(lines, oddLines[seed]), "\n")
	}
	for range 1 + random.IntN(3) {
		switch i := random.IntN(len(lines)); random.IntN(12) {
		case 0:
			lines = slices.Delete(lines, i, i+1)
		case 1:
			lines[i] += []string{" ", "\t"}[random.IntN(2)]
		case 2:
			lines[i] = strings.Replace(lines[i], "=", []string{" = ", " ", " : ", "\t", "=\\\n  "}[random.IntN(5)], 1)
		case 3:
			lines[i] = []string{"  ", "\t", "#", "\n\n"}[random.IntN(4)] + lines[i]
		case 4:
			lines[i] = strings.Replace(lines[i], "e", "e\\\n ", 1)
		case 5:
			lines = slices.DeleteFunc(lines, func(line string) bool {
				return strings.HasSuffix(line, "b:2888:3888") || strings.HasPrefix(line, "server.3")
			})
		default:
			lines = slices.Insert(lines, i+random.IntN(2), oddLines[random.IntN(len(oddLines))])
		}
	}
	end := []string{"\n", "\n", "\r\n", "\r"}[random.IntN(4)]
	return strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\n", end)
}

// verdict words what fleplay makes of a zoo.cfg as Verdicts.java does.
func verdict(t *testing.T, text string) string {
	d, err := zkconfig.Read([]zkconfig.File{{Name: "zoo.cfg", Data: []byte(text)}, {Name: "myid", Data: []byte("1")}}, zkconfig.Surroundings{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	// These are errors that ZooKeeper meets only after it has parsed the file, or never notices.
	later := []finding.Code{finding.Standalone, finding.DuplicateServer, finding.BadHost, finding.SharedAddress, finding.IDNotListed}
	standalone := false
	for _, f := range d.Findings {
		if f.Severity == finding.Error && !slices.Contains(later, f.Code) {
			return "refused"
		}
		standalone = standalone || f.Code == finding.Standalone
	}
	if standalone {
		return "standalone"
	}
	var voters, observers []fle.ID
	for seat, member := range d.Ensemble.Members() {
		absent := d.Absent.Has(fle.Seat(seat))
		if member.Observer || absent && d.Servers[seat].Name != "" {
			observers = append(observers, member.ID)
		} else if !absent {
			voters = append(voters, member.ID)
		}
	}
	var quorums []byte
	for subset := range 1 << len(voters) {
		var seats fle.SeatSet
		for i, id := range voters {
			if subset>>i&1 == 1 {
				seats.Add(d.Ensemble.Seat(id))
			}
		}
		quorums = append(quorums, map[bool]byte{false: '0', true: '1'}[d.Ensemble.Quorum().Contains(seats)])
	}
	ticks := d.Settings
	return fmt.Sprintf("voters %d observers %d ticks %d %d %d quorums %s", voters, observers, ticks.TickTime.Milliseconds(), ticks.InitLimit, ticks.SyncLimit, quorums)
}

func checksum(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

func recordVerdicts(t *testing.T) {
	var in, out bytes.Buffer
	for seed := range *cases {
		fmt.Fprintln(&in, base64.StdEncoding.EncodeToString([]byte(variation(seed))))
	}
	// An empty hosts file keeps Java from looking the names up.
	java := exec.Command("java", "-Djdk.net.hosts.file="+os.DevNull, "-cp", *record, "testdata/zookeeper/Verdicts.java")
	java.Stdin, java.Stderr = &in, os.Stderr
	verdicts, err := java.Output()
	if err != nil {
		t.Fatal(err)
	}
	for seed, line := range slices.Collect(strings.Lines(string(verdicts))) {
		fmt.Fprint(&out, checksum(variation(seed)), " ", line)
	}
	if err := os.WriteFile(verdictsFile, out.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}

// The verdicts are those of ZooKeeper 3.8.0. To record them again:
//
//	go test ./fle/zkconfig -run Parser -record /usr/share/java/zookeeper.jar:/usr/share/java/slf4j-nop.jar
func TestAgreesWithZooKeepersParser(t *testing.T) {
	if *record != "" {
		recordVerdicts(t)
	}
	recorded, err := os.ReadFile(verdictsFile)
	if err != nil {
		t.Fatal(err)
	}
	for seed, line := range strings.Split(strings.TrimSpace(string(recorded)), "\n") {
		text := variation(seed)
		sum, want, _ := strings.Cut(line, " ")
		if sum != checksum(text) {
			t.Fatal("the variations have changed, so record the verdicts again")
		}
		if got := verdict(t, text); got != want {
			t.Errorf("%q\n fleplay:   %s\n ZooKeeper: %s", text, got, want)
		}
	}
}
