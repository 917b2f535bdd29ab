package result

import (
	"fmt"

	"quarry/internal/base/i18n"
)

// AddTempProse is Add for a finding that has no code yet.
func (f *Findings) AddTempProse(file, format string, args ...any) {
	f.Add(file, i18n.Prose(fmt.Sprintf(format, args...)))
}

// FaultTempProse is Fault for a finding that has no code yet.
func FaultTempProse(file, format string, args ...any) error {
	return Fault(file, i18n.Prose(fmt.Sprintf(format, args...)))
}
