package record

import (
	"regexp"
	"strconv"
	"time"
)

const (
	// millisecondsFrom is the least "time" value that is not in seconds.
	millisecondsFrom = 10_000
	// earliestEpoch, in 2001, tells a date from a timestamp with an arbitrary origin.
	earliestEpoch = 1_000_000_000_000
)

var (
	allowanceLine = regexp.MustCompile(`^(?i:time)[ :]+(\d{1,12}(?:\.\d+)?)$`)
	timestampLine = regexp.MustCompile(`^\d+\. +(-?\d{1,18})$`)
)

// parseDate reads the course's "5:37pm Jan 18, 2022", which names no time zone.
func parseDate(text string) (time.Time, bool) {
	for _, layout := range []string{"3:4pm Jan 2, 2006", "3:4pm January 2, 2006"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// formatDate is the inverse of parseDate. The course's hours run from 0 to 11.
func formatDate(date time.Time, monthLayout string) string {
	date = date.UTC()
	return strconv.Itoa(date.Hour()%12) + date.Format(":4pm "+monthLayout+" 2, 2006")
}

func parseAllowance(text string) (time.Duration, bool) {
	match := allowanceLine.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	allowance, err := time.ParseDuration(match[1] + "ms")
	if allowance < millisecondsFrom*time.Millisecond {
		allowance, err = time.ParseDuration(match[1] + "s")
	}
	return allowance, err == nil
}

func formatAllowance(allowance time.Duration) string {
	if allowance >= millisecondsFrom*time.Second {
		return strconv.FormatInt(allowance.Milliseconds(), 10)
	}
	return strconv.FormatFloat(float64(max(0, allowance.Milliseconds()))/1000, 'f', -1, 64)
}

func parseTimestamp(text string) (int64, bool) {
	match := timestampLine.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	stamp, err := strconv.ParseInt(match[1], 10, 64)
	return stamp, err == nil
}

// setTimes fills in what the timestamps tell. The 2021 server stamps the start
// and then each ply; the 2016 platform stamps only the plies, so its first is free.
func (r *Record) setTimes(stamps []int64) {
	plies := r.Game.Len()
	if len(stamps) > 0 && stamps[0] >= earliestEpoch {
		r.Started = time.UnixMilli(stamps[0]).UTC()
	}
	if plies == 0 || len(stamps) < plies {
		return
	}
	if len(stamps) != plies+1 {
		stamps = append([]int64{stamps[0]}, stamps...)
	}
	r.Elapsed = make([]time.Duration, plies)
	for i := range r.Elapsed {
		r.Elapsed[i] = time.Duration(stamps[i+1]-stamps[i]) * time.Millisecond
	}
}
