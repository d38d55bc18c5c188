package daily_test

import (
	"crypto/sha256"
	"fmt"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/daily"
)

func march(day int) time.Time {
	return time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC)
}

func TestADatesFleetNeverChanges(t *testing.T) {
	if got := fmt.Sprint(daily.Fleet(march(14))); got != "[D2-H2 E4-E7 B5-B7 D8-D10 H9-I9]" {
		t.Errorf("the fleet of 2026-03-14 is %s", got)
	}
	tenYears := sha256.New()
	for day := range 3650 {
		fmt.Fprint(tenYears, daily.Fleet(march(day)))
	}
	if got := fmt.Sprintf("%.8x", tenYears.Sum(nil)); got != "dd6effcfd98f14f0" {
		t.Errorf("ten years of fleets come to %s", got)
	}
}

func TestTheDayIsTheOneOnThePersonsOwnClock(t *testing.T) {
	late := time.Date(2026, 3, 14, 23, 0, 0, 0, time.FixedZone("", -8*60*60)) // the 15th in UTC
	if got := daily.Day(late); got != march(14) {
		t.Errorf("got %v", got)
	}
}

func TestADayIsReadUnlessItIsStillToCome(t *testing.T) {
	for text, want := range map[string]string{
		"":           "2026-03-14",
		"Yesterday":  "2026-03-13",
		"2026/3/2":   "2026-03-02",
		"2026-03-15": "that day has not come yet: today is 2026-03-14",
		"tomorrow":   "that day has not come yet: today is 2026-03-14",
		"2026-02-30": `"2026-02-30" is not a date such as 2026-03-14`,
		"0001-01-01": `"0001-01-01" is not a date such as 2026-03-14`,
	} {
		day, err := daily.ReadDay(text, march(14))
		got := day.Format(time.DateOnly)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
