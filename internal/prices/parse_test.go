package prices

import (
	"reflect"
	"strings"
	"testing"
)

const priceHeader = "model,prompt_tokens_over,valid_from,input,cache_write_5m,cache_write_1h,cache_read,output\n"

func TestPricesAsSpreadsheetsSaveThem(t *testing.T) {
	t.Parallel()
	want := Rows{{"m", "standard", "200000", "2026-10-21", "", "1.5", "1.875", "3.0", "0.15", "7.5", "own", "file"}}
	const row = "m,200000,2026-10-21,1.5,1.875,3,0.15,7.5\n"
	for name, text := range map[string]string{
		"clean":            priceHeader + row,
		"units":            strings.Replace(priceHeader, "input", "Input USD per million tokens", 1) + row,
		"tabs":             strings.ReplaceAll(priceHeader+row, ",", "\t"),
		"title and blanks": "sep=,\nOur \"model\" prices,,,\n\n" + priceHeader + ",,,,,,,\n# old\n" + row + ",,,\n",
		"totals row":       priceHeader + row + "Total,200000,,1.5,1.875,3,0.15,7.5",
		"own column":       "Agreed by," + priceHeader + "Sales," + row,
		"pasted twice":     priceHeader + row + priceHeader + row,
		"German":           strings.ReplaceAll(priceHeader, ",", ";") + "m;200.000;21.10.2026;1,5;1,875;3;0,15;7,5",
		"American":         priceHeader + `m,"200,000",10/21/26 0:00,$1.50 ,$1.875,$3.00,$0.15,$7.50`,
		"British":          priceHeader + "m,200000,21/10/26,1.5,1.875,3,0.15,7.5",
		"Japanese":         priceHeader + "m,２０００００,2026/10/21,１．５,1.875,3,0.15,7.5",
		"unformatted":      priceHeader + "m,2.00E+05,46316,1.5,1.875,3,.15,7.5",
		"own headings": "Output ($), Model ,Valid From,Prompt tokens over,Input,Cache write 5m,Cache write 1h,Cache read,Notes\n" +
			"7.5, m ,21-Oct-26,200k,1.5,1.875,3,0.15,\"asked,\nagreed\"",
	} {
		got, err := parse(t.Context(), "file", text)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestDoubtfulPricesAreRefusedWithTheirLine(t *testing.T) {
	t.Parallel()
	withInput := func(heading string) string {
		return strings.Replace(priceHeader, "input", heading, 1) + "m,0,,1,1,1,1,1"
	}
	for text, want := range map[string]string{
		withInput("Input ($ per 1K tokens)"):                                                   `line 1: "Input ($ per 1K tokens)" is not per million tokens`,
		withInput("input_per_thousand"):                                                        "is not per million tokens",
		withInput("input [$/token]"):                                                           "is not per million tokens",
		"Prices per 1000 tokens\n" + withInput("input"):                                        "line 1: \"Prices per 1000 tokens\" is not per million",
		withInput("Input (EUR)"):                                                               "is not in US dollars",
		priceHeader + "m,0,1/2/2026,1,1,1,1,1":                                                 `line 2: valid_from "1/2/2026": it could be 2026-01-02 or 2026-02-01`,
		priceHeader + "m,0,26/10/01,1,1,1,1,1":                                                 `line 2: valid_from "26/10/01": it could be 2001-10-26 or 2026-10-01`,
		priceHeader + "m,0,26.10.27,1,1,1,1,1":                                                 `it could be 2026-10-27 or 2027-10-26`,
		priceHeader + "m,0,2026-02-30,1,1,1,1,1":                                               `line 2: valid_from "2026-02-30": want a day`,
		priceHeader + `m,0,,"1,250",1,1,1,1`:                                                   `line 2: input "1,250": the mark could`,
		priceHeader + "m,0,,1,5,1,1,1,1":                                                       "line 2: there are more cells",
		"Prices\n\n" + priceHeader + "m,0,,1,1,1,,1":                                           `line 4: cache_read "": want US dollars`,
		priceHeader + "m,0,,€1,1,1,1,1":                                                        `line 2: input "€1": want US dollars`,
		priceHeader + "m,0,,-1,1,1,1,1":                                                        `line 2: input "-1"`,
		priceHeader + "m,0,,1,1,1,1,1\nm,0,2026-01-01,2,1,1,1,1":                               "line 3: m already has a price for some of these days, on line 2",
		strings.Replace(priceHeader, "valid_from", "vaild_fr", 1) + "m,0,2026-01-01,1,1,1,1,1": `line 2: unknown column "vaild_fr"`,
		priceHeader + `m,0,,"0,5",1.250,1,1,1`:                                                 `line 2: cache_write_5m "1.250": the mark could`,
		"model,input,output\nm,1,1":                                                            "line 1: the column cache_write_5m is missing",
		"m,1,1,1,1,1":                                                                          "line 1: want the header model,input",
		"PK\x03\x04...":                                                                        "save it as CSV",
	} {
		if _, err := parse(t.Context(), "file", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAnotherCellSettlesWhereTheYearIs(t *testing.T) {
	got, err := parse(t.Context(), "file", priceHeader+"m,0,25/10/26,1,1,1,1,1\nn,0,15/10/26,1,1,1,1,1")
	if err != nil || got[0][3] != "2026-10-25" {
		t.Errorf("got %+v, %v", got, err)
	}
}
