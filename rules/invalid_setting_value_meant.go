package rules

import (
	"math/big"
	"slices"
	"strings"
	"unicode"

	"hadvise/advisor/session"
	"hadvise/advisor/session/key"
	"hadvise/advisor/typo"
)

// meantValue returns the valid value that an invalid one was clearly meant to be.
func meantValue(d session.Definition, value string) (string, bool) {
	bare := strings.Trim(withoutInvisible(value), " \t'\"=,；‘’“”")
	meant := ""
	switch {
	case d.Type == session.TypeBool:
		meant = meantSwitch(strings.ToLower(bare))
	case d.Valid(bare):
		meant = bare
	case d.Choices() != nil:
		meant = nearestWord(bare, d.Choices())
	case d.Type != session.TypeString:
		meant = meantNumber(d.Name, bare)
	}
	return meant, meant != "" && d.Valid(meant)
}

func meantSwitch(word string) string {
	switch word {
	case "1", "on", "yes":
		return "true"
	case "0", "off", "no":
		return "false"
	}
	return nearestWord(word, []string{"true", "false"})
}

// nearestWord returns the one choice that word is a typo of, or "".
func nearestWord(word string, choices []string) string {
	if near := typo.Nearest(word, slices.Values(choices), typo.AllowedSlips(word)); len(near) == 1 {
		return near[0]
	}
	return ""
}

// meantInputFormat corrects a quoted, unqualified or misspelt name of one of Hive's input formats.
func meantInputFormat(value string) (string, bool) {
	const pkg = "org.apache.hadoop.hive.ql.io."
	bare := strings.Trim(value, `'"`)
	if !strings.Contains(bare, ".") {
		bare = pkg + bare
	}
	meant := nearestWord(bare, []string{pkg + "HiveInputFormat", pkg + "CombineHiveInputFormat", pkg + "BucketizedHiveInputFormat"})
	return meant, meant != "" && meant != value
}

// meantNumber works out a whole number written as 256MB, 256*1000, 1,000, 1e3 or 10L.
func meantNumber(name, text string) string {
	const longest = 64
	if len(text) > longest {
		return ""
	}
	product := big.NewRat(1, 1)
	for factor := range strings.SplitSeq(strings.NewReplacer(" ", "", "_", "").Replace(strings.ToLower(text)), "*") {
		digits := strings.TrimRightFunc(factor, unicode.IsLetter)
		_, exponent, _ := strings.Cut(digits, "e")
		if strings.Trim(digits, "0123456789.,e") != "" || strings.ContainsAny(digits, "/xp") || len(exponent) > 2 || !groupedByThousands(digits) {
			return ""
		}
		number, ok := new(big.Rat).SetString(strings.ReplaceAll(digits, ",", ""))
		scale := unitScale(name, factor[len(digits):])
		if !ok || scale == nil {
			return ""
		}
		product.Mul(product, number).Mul(product, scale)
	}
	if !product.IsInt() {
		return ""
	}
	return product.Num().String()
}

// groupedByThousands rules out a decimal comma.
func groupedByThousands(digits string) bool {
	return !slices.ContainsFunc(strings.Split(digits, ",")[1:], func(group string) bool { return len(group) != 3 })
}

// unitScale returns what a unit is worth in the setting's own unit, or nil when the setting is not a size.
func unitScale(name, unit string) *big.Rat {
	if unit == "" || unit == "l" {
		return big.NewRat(1, 1)
	}
	power := slices.Index([]string{"", "k", "m", "g", "t"}, strings.TrimSuffix(strings.TrimSuffix(unit, "b"), "i"))
	switch {
	case power < 0:
		return nil
	case strings.HasSuffix(name, "mb") || name == key.TezContainerSize:
		return big.NewRat(1<<(10*power), 1<<20)
	case strings.Contains(name, "size") && !strings.Contains(name, "batch") || strings.Contains(name, "bytes") || strings.HasSuffix(name, "conversion.threshold"):
		return big.NewRat(1<<(10*power), 1)
	}
	return nil
}
