package render

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/queries"
)

// numberFormat chooses the decimals that suit a column's unit and values.
func numberFormat(unit queries.Unit, values []any) func(any) string {
	largest, exactDecimals := measure(values)
	switch {
	case unit == queries.Share:
		return withUnit("", "%", 100, 1)
	case unit == queries.Ratio:
		return withUnit("", "×", 1, 2)
	case unit == queries.UnitPrice:
		return withUnit("$", "", 1, 3)
	case unit == queries.Average && largest >= 1:
		return withUnit("", "", 1, 1)
	case unit == queries.Dollars:
		return withUnit("$", "", 1, 2)
	case unit == queries.Estimate:
		return withUnit("", "", 1, 3)
	case unit == queries.Label:
		return exact
	case unit == queries.Size, unit == queries.Rate && largest >= 10, unit == queries.Intercept && largest >= 100:
		return withUnit("", "", 1, 0)
	case exactDecimals <= 4:
		return withUnit("", "", 1, exactDecimals)
	case largest < 1:
		return withUnit("", "", 1, 4)
	case largest < 100:
		return withUnit("", "", 1, 2)
	}
	return withUnit("", "", 1, 1)
}

// measure returns the largest magnitude, and how many decimals write every
// value exactly, counting no further than 5.
func measure(values []any) (largest float64, decimals int) {
	for _, value := range values {
		f, ok := toFloat(value)
		if !ok {
			continue
		}
		largest = max(largest, math.Abs(f))
		for ; decimals < 5; decimals++ {
			if scaled := f * math.Pow10(decimals); math.Abs(scaled-math.Round(scaled)) <= 1e-12*math.Abs(scaled) {
				break
			}
		}
	}
	return largest, decimals
}

func toFloat(value any) (f float64, isFinite bool) {
	f, isNumber := table.Float(value)
	return f, isNumber && !math.IsNaN(f) && !math.IsInf(f, 0)
}

func withUnit(prefix, suffix string, scale float64, decimals int) func(any) string {
	return func(value any) string {
		f, isFinite := toFloat(value)
		if !isFinite {
			return ""
		}
		if _, isFloat := value.(float64); isFloat && math.Abs(f*scale) >= 1<<53 { // further digits would be made up
			return prefix + strconv.FormatFloat(f*scale, 'g', -1, 64) + suffix
		}
		// Halves round up, as people expect, and not to the even digit.
		unit := math.Pow10(decimals)
		digits := strconv.FormatFloat(math.Round(f*scale*unit)/unit, 'f', decimals, 64)
		if _, isFloat := value.(float64); !isFloat { // it may have more digits than a float holds
			number, _ := new(big.Rat).SetString(fmt.Sprint(value))
			digits = number.Mul(number, big.NewRat(int64(scale), 1)).FloatString(decimals)
		}
		digits = strings.TrimPrefix(digits, "-")
		isZero := strings.Trim(digits, "0.") == ""
		switch {
		case isZero && f > 0 && decimals > 0: // something must not read as nothing
			return "<" + prefix + digits[:len(digits)-1] + "1" + suffix
		case f < 0 && !isZero:
			return "-" + prefix + groupThousands(digits) + suffix
		}
		return prefix + groupThousands(digits) + suffix
	}
}

func groupThousands(digits string) string {
	for i := strings.IndexByte(digits+".", '.') - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Counted writes "1 file" and "1,200 files".
func Counted[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Cell("count", int64(n)) + " " + noun
}

// Age writes a span of time in its largest fitting unit: "5 minutes", "30 hours", "3 days".
func Age(age time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case age < time.Hour:
		return Counted(int(age/time.Minute), "minute")
	case age < 2*day:
		return Counted(int(age/time.Hour), "hour")
	}
	return Counted(int(age/day), "day")
}
