package queries_test

import (
	"testing"
	"time"

	"github.com/cclake/cclake/etl/etltest"
	"github.com/cclake/cclake/schema/schematest"
)

func TestLimitsCountTheWholeAccountBeforeEachStop(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	shop, blog := h.Session("s1"), h.Session("s2", etltest.Fields{"cwd": "/home/dev/blog"})
	spend := func(at string, session *etltest.Thread, usd float64) {
		h.At(at)
		session.Reply(costing(usd))
	}
	refuse := func(at string) {
		h.At(at)
		shop.Reply(etltest.Response{Model: "<synthetic>"}, etltest.Fields{"error": "rate_limit"})
	}
	spend("2026-11-01 11:59:00", shop, 100) // over seven days before
	spend("2026-11-08 06:59:00", shop, 8)   // over five hours before
	spend("2026-11-08 07:01:00", blog, 4)
	spend("2026-11-08 11:00:00", shop, 2)
	refuse("2026-11-08 12:00:00")
	spend("2026-11-08 12:00:30", blog, 1) // was under way
	refuse("2026-11-08 12:01:00")
	refuse("2026-11-08 13:00:00")
	spend("2026-11-08 14:00:00", shop, 16)
	refuse("2026-11-09 08:00:00")
	refuse("2026-11-10 08:00:00")
	db := schematest.Open(t, h)

	const columns = "hit_at, refusals, wait_minutes, five_hours_usd, seven_days_usd"
	first, second := row{utc("2026-11-08 12:00"), 3, 120, 6, 14}, row{utc("2026-11-09 08:00"), 2, nil, 0, 31}
	expect(t, db, "limits", columns, first, second)
	expect(t, db, "limits --project shop --since 20261109", columns, second)
	expect(t, db, "limits --project blog", columns)
	expect(t, db, "limits --model haiku", "seven_days_usd", row{0}, row{0})
}

func TestARecordedResetSetsTheWindow(t *testing.T) {
	inFullRun(t)
	h := etltest.NewHistory(t)
	session := h.Session("s1")
	spend := func(at string, usd float64) {
		h.At("2026-11-08 " + at + ":00")
		session.Reply(costing(usd))
	}
	refuse := func(at string, why etltest.Fields) {
		h.At("2026-11-08 " + at + ":00")
		session.Reply(etltest.Response{Model: "<synthetic>"}, why.With(etltest.Fields{"error": "rate_limit"}))
	}
	quota := etltest.Fields{"quotaLimits": etltest.Fields{"rateLimitType": "five_hour", "resetsAt": time.Date(2026, 11, 8, 12, 20, 0, 0, time.UTC).Unix()}}
	spend("06:30", 1)
	spend("07:25", 2)
	refuse("08:00", etltest.Fields{"apiErrorType": "rate_limit_error"}) // no plan limit
	spend("09:00", 4)
	refuse("10:00", quota)
	spend("10:10", 8)
	refuse("11:00", quota)
	spend("12:30", 16)
	db := schematest.Open(t, h)

	expect(t, db, "limits", "hit_at, limit_window, resets_at, refusals, window_usd, five_hours_usd",
		row{utc("2026-11-08 10:00"), "five_hour", utc("2026-11-08 12:20"), 2, 6, 7})
	expect(t, db, "blocks", "started_at, ends_at, cost_usd",
		row{utc("2026-11-08 06:00"), utc("2026-11-08 07:20"), 1},
		row{utc("2026-11-08 07:20"), utc("2026-11-08 12:20"), 14},
		row{utc("2026-11-08 12:20"), utc("2026-11-08 17:20"), 16})
}
