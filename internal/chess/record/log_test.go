package record_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// plyLog is what an engine in the style of the course's prints for a ply.
var plyLog = "------------Red-------------\n" + strings.TrimSuffix(joined("<@>    ", "    ", " "), "black to move\n") +
	"\n      <a>  <b>  <c>  <d> \n\n=11\n# call flip(): flip(9,9) = 4\n* first ply\n1. a1-a2 \xab\xd3\n"

func TestTheLogOfAGameMayDrawBoardsFromItsStart(t *testing.T) {
	unfinished := strings.Replace(courseRecord, "* TimeOut alpha Wins 1.000000,0.000000\n", "", 1)
	heading, _, _ := strings.Cut(courseRecord, "* 1. b2")
	unplayed := heading + "* Comment 0 0\n"
	longIndex := "\n#" + strings.Repeat(" 1234", 2000) + "\n"
	for game, openings := range map[string][]string{
		courseRecord: {"\n# 17 37 67 \n=1 MyAI\n=2 1.0.0\n", longIndex, ""},
		unfinished:   {"\n# 17 37 67 \n", longIndex, "# #\n", "=1 MyAI\n"},
		unplayed:     {"\n# 17 \n=1 MyAI\n"},
	} {
		for _, opening := range openings {
			if diff := cmp.Diff(mustRead(t, game), mustRead(t, game+opening+plyLog+plyLog), sameGame); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestASecondBoardOrGameIsNoLog(t *testing.T) {
	for after, want := range map[string]string{
		sample:                     "in.txt:23: a second board",
		"  a b c d\n" + sample:     "in.txt:24: a second board",
		"=1 MyAI\n" + courseRecord: "in.txt:36: a second game",
	} {
		if _, err := read(courseRecord + after); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s...", err, want)
		}
	}
}

// withLog returns a record whose log repeats some text up to a size.
func withLog(text string, megabytes int) string {
	return courseRecord + "\n# 17 37 67 \n=1 MyAI\n" + strings.Repeat(text, megabytes<<20/len(text))
}

var logTexts = map[string]string{"boards": plyLog, "short lines": "=\r\n", "one line": "K - "}

func TestALongLogIsCopiedOnlyAFewTimes(t *testing.T) {
	const mostCopies = 12
	for name, text := range logTexts {
		file := withLog(text, 5)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := mustRead(t, file)
		runtime.ReadMemStats(&after)
		if diff := cmp.Diff(mustRead(t, courseRecord), got, sameGame); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if copies := int(after.TotalAlloc-before.TotalAlloc) / len(file); copies > mostCopies {
			t.Errorf("%s: %d bytes were allocated for each one read", name, copies)
		}
	}
}

// BenchmarkReadWithLog should show the same MB/s at every size.
func BenchmarkReadWithLog(b *testing.B) {
	for name, text := range logTexts {
		for _, megabytes := range []int{1, 5, 25} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) {
				file := withLog(text, megabytes)
				b.SetBytes(int64(len(file)))
				for b.Loop() {
					if _, err := read(file); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
