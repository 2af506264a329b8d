package demo

import (
	"fmt"
	"strings"
)

const bytesPerToken = 3

// A lexicon is a stock of filler text, from which every passage is cut.
type lexicon struct {
	english  string
	japanese []rune
}

func newLexicon(seed uint64) *lexicon {
	d := newDice(seed, lexiconStream)
	nouns := strings.Fields(`cart order invoice price coupon stock refund session feed article draft source
		index queue worker cache schema token handler client route report ledger batch export summary`)
	verbs := strings.Fields("load parse check merge round retry render store fetch rank split publish")
	var english strings.Builder
	for english.Len() < 4<<20 {
		noun, other, verb := pick(d, nouns), pick(d, nouns), pick(d, verbs)
		switch d.IntN(4) {
		case 0:
			fmt.Fprintf(&english, "def %s_%s(%s, limit=%d):\n", verb, noun, other, d.IntN(500))
		case 1:
			fmt.Fprintf(&english, "    %s = %s.%s(\"%x\")\n", noun, other, verb, d.Uint32())
		case 2:
			fmt.Fprintf(&english, "tests/test_%s.py::test_%s_%s passed in %d ms\n", noun, verb, other, d.IntN(900))
		default:
			fmt.Fprintf(&english, "We %s each %s before the %s is written. ", verb, noun, other)
		}
	}

	subjects := strings.Fields("記事の要約 見出しの候補 価格の計算 在庫の一覧 配信の設定 出典の確認 注文の履歴 試験の結果")
	actions := strings.Fields("を毎朝更新する を二度確認する を短くまとめた の順序を変更した の重複を取り除いた は公開前に見直す")
	var japanese []rune
	for len(japanese) < PeakChars {
		japanese = append(japanese, []rune(pick(d, subjects)+pick(d, actions)+"。")...)
	}
	return &lexicon{english.String(), japanese}
}

// passage returns text of the given number of tokens from a random place.
func (l *lexicon) passage(d dice, tokens int) string {
	size := tokens * bytesPerToken
	start := d.IntN(len(l.english) - size)
	return l.english[start : start+size]
}

// boilerplate is like passage, but the same in every session.
func (l *lexicon) boilerplate(tokens int) string {
	return l.english[:tokens*bytesPerToken]
}
