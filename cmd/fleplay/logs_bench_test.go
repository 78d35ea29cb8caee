package main

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// clientChatter is what fills a busy server's log. Each form takes a port and a session.
var clientChatter = []string{
	"INFO  [NIOServerCxn.Factory:0.0.0.0/0.0.0.0:2181:NIOServerCnxnFactory@222] - Accepted socket connection from /10.2.3.4:%d (%x)",
	"INFO  [CommitProcessor:1:ZooKeeperServer@694] - Established session with negotiated timeout 30000 for client /10.2.3.4:%d 0x%x",
	"INFO  [NIOWorkerThread-2:NIOServerCnxn@1056] - Closed socket connection for client /10.2.3.4:%d which had sessionid 0x%x",
	"INFO  [SessionTracker:ZooKeeperServer@643] - Expiring session, timeout of %dms exceeded 0x%x",
	"WARN  [NIOWorkerThread-1:NIOServerCnxn@364] - Unexpected exception %d %x\njava.io.IOException: Connection reset by peer\n" +
		"\tat java.base/sun.nio.ch.FileDispatcherImpl.read0(Native Method)\n" +
		"\tat org.apache.zookeeper.server.NIOServerCnxn.doIO(NIOServerCnxn.java:324)\n" +
		"\tat org.apache.zookeeper.server.WorkerService$ScheduledWorkRequest.run(WorkerService.java:154)",
}

// writeBusyLog writes size bytes of chatter, with a real server's elections every 10 MB, an hour apart.
func writeBusyLog(b *testing.B, size int) string {
	sample, err := os.Open(logSamples + "leader-crash/zoo1.log.gz")
	if err != nil {
		b.Fatal(err)
	}
	defer sample.Close()
	unzipped, err := gzip.NewReader(sample)
	if err != nil {
		b.Fatal(err)
	}
	elections, err := io.ReadAll(unzipped)
	if err != nil {
		b.Fatal(err)
	}
	var chatter strings.Builder
	for random := rand.New(rand.NewPCG(1, 2)); chatter.Len() < 10e6; {
		form := clientChatter[random.IntN(len(clientChatter))]
		fmt.Fprintf(&chatter, "2027-01-04 18:35:00,%03d [myid:1] - "+form+"\n", random.IntN(1000), random.IntN(65536), random.Uint64())
	}
	file, err := os.Create(filepath.Join(b.TempDir(), "zookeeper.log"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	out, hour := bufio.NewWriter(file), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for range size / chatter.Len() {
		hour = hour.Add(time.Hour)
		fmt.Fprint(out, strings.ReplaceAll(string(elections), "2027-01-04 18", hour.Format("2006-01-02 15")), chatter.String())
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

// BenchmarkRatioLogsToGrep reads 1 GB of mostly unrelated lines. The goal is at most 3 times grep's time.
func BenchmarkRatioLogsToGrep(b *testing.B) {
	path := writeBusyLog(b, 1_010_000_000)
	ours, greps := time.Hour, time.Hour
	var before, after runtime.MemStats
	for b.Loop() {
		for range 3 {
			start := time.Now()
			if _, err := exec.Command("grep", "-c", "Notification", path).Output(); err != nil {
				b.Skip("grep: ", err)
			}
			greps = min(greps, time.Since(start))
			runtime.ReadMemStats(&before)
			start = time.Now()
			if code := execute(b.Context(), []string{"logs", path}, nil, io.Discard, os.Stderr); code != 0 {
				b.Fatalf("exit %d", code)
			}
			ours = min(ours, time.Since(start))
			runtime.ReadMemStats(&after)
		}
	}
	b.ReportMetric(float64(ours)/float64(greps), "x-grep")
	b.ReportMetric(ours.Seconds(), "s/GB")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6, "MB-allocated")
}
