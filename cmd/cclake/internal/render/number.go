package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cclake/cclake/schema/catalog"
)

// Unit is what the numbers of a column measure.
type Unit int

// The units that a column's name can state.
const (
	NoUnit  Unit = iota
	Dollars      // cost_usd
	Share        // cost_share, a fraction
	Ratio        // cost_ratio, startup_multiple
	Size         // input_tokens, instruction_chars
	Label        // year, line_id
)

// UnitOf reads the unit in a column's name.
func UnitOf(name string) Unit {
	words := strings.Split(strings.ToLower(name), "_")
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	switch last := words[len(words)-1]; {
	case last == "share", has("share") && !has("usd", "tokens"):
		return Share
	case last == "ratio", last == "multiple":
		return Ratio
	case has("usd"):
		return Dollars
	case last == "id", last == "year", last == "key", last == "hash":
		return Label
	case has("tokens", "chars", "bytes"):
		return Size
	}
	return NoUnit
}

// numberFormat chooses the unit by the column's name and the decimals by its values.
func numberFormat(name string, values []any) func(any) string {
	largest, exactDecimals := measure(values)
	switch unit := UnitOf(name); {
	case unit == Share:
		return withUnit("", "%", 100, 1)
	case unit == Ratio:
		return withUnit("", "×", 1, 2)
	case unit == Dollars && largest < 1 && exactDecimals > 2:
		return withUnit("$", "", 1, 4)
	case unit == Dollars:
		return withUnit("$", "", 1, 2)
	case strings.Contains(name, "slope"), name == "r_squared": // an estimate and its interval, alike
		return withUnit("", "", 1, 3)
	case name == "intercept" && largest >= 100:
		return withUnit("", "", 1, 0)
	case unit == Label:
		return exact
	case unit == Size && (largest >= 10 || !strings.Contains(name, "_per_")):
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
	f, isNumber := catalog.Float(value)
	return f, isNumber && !math.IsNaN(f) && !math.IsInf(f, 0)
}

func withUnit(prefix, suffix string, scale float64, decimals int) func(any) string {
	return func(value any) string {
		f, isFinite := toFloat(value)
		if !isFinite {
			return ""
		}
		// Halves round up, as people expect, and not to the even digit.
		unit := math.Pow10(decimals)
		digits := strconv.FormatFloat(math.Round(f*scale*unit)/unit, 'f', decimals, 64)
		if _, isFloat := value.(float64); !isFloat && scale == 1 && decimals == 0 {
			digits = fmt.Sprint(value)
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
