package compare

import (
	"fmt"
	"math"
	"strconv"
)

// Options are the flags of the package format's default validator. The zero value compares tokens
// and ignores the case of ASCII letters.
type Options struct {
	CaseSensitive  bool `json:"case_sensitive,omitempty"`
	SpaceSensitive bool `json:"space_sensitive,omitempty"`
	// With either tolerance set, numbers are compared by value and need meet only one of them.
	Absolute *float64 `json:"absolute_tolerance,omitempty"`
	Relative *float64 `json:"relative_tolerance,omitempty"`
}

// ParseFlags reads the default validator's arguments. Only in the legacy format may a later
// tolerance replace an earlier one.
func ParseFlags(flags []string, legacy bool) (Options, error) {
	var o Options
	for i := 0; i < len(flags); i++ {
		var tolerances []**float64
		switch flags[i] {
		case "case_sensitive":
			o.CaseSensitive = true
			continue
		case "space_change_sensitive":
			o.SpaceSensitive = true
			continue
		case "float_absolute_tolerance":
			tolerances = append(tolerances, &o.Absolute)
		case "float_relative_tolerance":
			tolerances = append(tolerances, &o.Relative)
		case "float_tolerance":
			tolerances = append(tolerances, &o.Absolute, &o.Relative)
		default:
			return o, fmt.Errorf("unknown validator flag %q", flags[i])
		}
		if i++; i == len(flags) {
			return o, fmt.Errorf("%s needs a number after it", flags[i-1])
		}
		value, ok := number([]byte(flags[i]))
		if !ok || value < 0 {
			return o, fmt.Errorf("%s needs a number that is not negative, got %q", flags[i-1], flags[i])
		}
		for _, tolerance := range tolerances {
			if *tolerance != nil && !legacy {
				return o, fmt.Errorf("%s sets a tolerance that is already set", flags[i-1])
			}
			*tolerance = &value
		}
	}
	return o, nil
}

// SplitFlags parts the default validator's own arguments from any others.
func SplitFlags(flags []string) (own, others []string) {
	for i := 0; i < len(flags); i++ {
		switch flags[i] {
		case "case_sensitive", "space_change_sensitive":
			own = append(own, flags[i])
		case "float_absolute_tolerance", "float_relative_tolerance", "float_tolerance":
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
		flags = append(flags, "case_sensitive")
	}
	if o.SpaceSensitive {
		flags = append(flags, "space_change_sensitive")
	}
	if o.Absolute != nil {
		flags = append(flags, "float_absolute_tolerance", fmt.Sprint(*o.Absolute))
	}
	if o.Relative != nil {
		flags = append(flags, "float_relative_tolerance", fmt.Sprint(*o.Relative))
	}
	return flags
}

func (o Options) tolerant() bool { return o.Absolute != nil || o.Relative != nil }

func (o Options) near(got, want []byte) bool {
	g, gotOK := number(got)
	w, wantOK := number(want)
	miss := math.Abs(g - w)
	return gotOK && wantOK && (o.Absolute != nil && miss <= *o.Absolute || o.Relative != nil && miss <= *o.Relative*math.Abs(w))
}

// number reads a finite decimal. ParseFloat alone would also take nan, inf, hex and underscores.
func number(token []byte) (float64, bool) {
	for _, c := range token {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return value, err == nil
}
