package compare

import (
	"fmt"
	"math"
	"strconv"

	"quarry/internal/base/i18n"
)

// Options are the flags of the package format's default validator. The zero value compares tokens
// and ignores the case of ASCII letters.
type Options struct {
	CaseSensitive  bool `json:"case_sensitive,omitempty"`
	SpaceSensitive bool `json:"space_sensitive,omitempty"`
	// With either tolerance set, numbers are compared by value and need meet only one of them.
	Absolute *float64 `json:"absolute_tolerance,omitempty"`
	Relative *float64 `json:"relative_tolerance,omitempty"`
	// Layout, if set, is used in place of all the others. It is none of the format's, and has no flag.
	Layout Layout `json:"layout,omitempty"`
}

// The default validator's flags. Each tolerance is followed by a number.
const (
	caseSensitiveFlag  = "case_sensitive"
	spaceSensitiveFlag = "space_change_sensitive"
	absoluteFlag       = "float_absolute_tolerance"
	relativeFlag       = "float_relative_tolerance"
	eitherFlag         = "float_tolerance" // sets both tolerances
)

// ParseFlags reads the default validator's arguments. Only in the legacy format may a later
// tolerance replace an earlier one.
func ParseFlags(flags []string, legacy bool) (Options, error) {
	var o Options
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; flag {
		case caseSensitiveFlag:
			o.CaseSensitive = true
		case spaceSensitiveFlag:
			o.SpaceSensitive = true
		case absoluteFlag, relativeFlag, eitherFlag:
			i++
			if i == len(flags) {
				return Options{}, i18n.Say("compare.flag_needs_number", "flag", flag).AsError()
			}
			if err := o.setTolerance(flag, flags[i], legacy); err != nil {
				return Options{}, err
			}
		default:
			return Options{}, i18n.Say("compare.unknown_flag", "flag", flag).AsError()
		}
	}
	return o, nil
}

func (o *Options) setTolerance(flag, text string, mayReplace bool) error {
	value, ok := parseNumber([]byte(text))
	if !ok || value < 0 {
		return i18n.Say("compare.flag_needs_non_negative", "flag", flag, "value", text).AsError()
	}
	setsAbsolute := flag != relativeFlag
	setsRelative := flag != absoluteFlag
	replaces := setsAbsolute && o.Absolute != nil || setsRelative && o.Relative != nil
	if replaces && !mayReplace {
		return i18n.Say("compare.tolerance_set_twice", "flag", flag).AsError()
	}
	if setsAbsolute {
		o.Absolute = &value
	}
	if setsRelative {
		o.Relative = &value
	}
	return nil
}

// SplitFlags parts the default validator's own arguments from any others.
func SplitFlags(flags []string) (own, others []string) {
	for i := 0; i < len(flags); i++ {
		switch flags[i] {
		case caseSensitiveFlag, spaceSensitiveFlag:
			own = append(own, flags[i])
		case absoluteFlag, relativeFlag, eitherFlag:
			own = append(own, flags[i:min(i+2, len(flags))]...)
			i++
		default:
			others = append(others, flags[i])
		}
	}
	return own, others
}

// Flags is the inverse of ParseFlags.
func (o Options) Flags() (flags []string) {
	if o.CaseSensitive {
		flags = append(flags, caseSensitiveFlag)
	}
	if o.SpaceSensitive {
		flags = append(flags, spaceSensitiveFlag)
	}
	if o.Absolute != nil {
		flags = append(flags, absoluteFlag, fmt.Sprint(*o.Absolute))
	}
	if o.Relative != nil {
		flags = append(flags, relativeFlag, fmt.Sprint(*o.Relative))
	}
	return flags
}

func (o Options) tolerant() bool { return o.Absolute != nil || o.Relative != nil }

// near reports whether two tokens are numbers within a tolerance of each other.
func (o Options) near(got, want []byte) bool {
	gotValue, ok := parseNumber(got)
	if !ok {
		return false
	}
	wantValue, ok := parseNumber(want)
	if !ok {
		return false
	}
	miss := math.Abs(gotValue - wantValue)
	if o.Absolute != nil && miss <= *o.Absolute {
		return true
	}
	return o.Relative != nil && miss <= *o.Relative*math.Abs(wantValue)
}

// parseNumber reads a finite decimal. ParseFloat alone would also take nan, inf, hex and underscores.
func parseNumber(token []byte) (float64, bool) {
	for _, c := range token {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return value, err == nil
}
