package demo

import "time"

// A plan says when a session happens and what kind it is.
type plan struct {
	project *project
	day     int
	start   time.Duration // since midnight
	script  func(*thread)
}

func calendar(seed uint64, scale int) []plan {
	d := newDice(seed, calendarStream)
	var plans []plan
	for day := range Days {
		add := func(p *project, hour int, script func(*thread)) {
			start := time.Duration(hour)*time.Hour + time.Duration(d.IntN(3000))*time.Second
			plans = append(plans, plan{p, day, start, script})
		}
		for range scale {
			add(&newsroom, 6, morningRoutine)
			if day%7 >= 5 {
				continue // the weekend, if the history ends on a Sunday
			}
			add(&shop, 8, featureWork)
			switch {
			case day%14 == 10:
				add(&shop, 13, teamWork)
			case d.chance(0.4):
				add(&shop, 13, featureWork)
			case d.chance(0.6):
				add(&blog, 15, quickFix)
			}
		}
	}
	return plans
}
