package problem

import (
	"testing"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
)

func TestALimitOutOfRangeIsOneFaultInTheUnitOfItsKey(t *testing.T) {
	for text, want := range map[string][2]string{
		"{time_limit: 1000, time_resolution: 1}": {
			"limits.time_limit is 1000 seconds, and must be from 0.01 to 60",
			"limits.time_limit 以秒为单位，必须在 0.01 到 60 之间，实际是 1000",
		},
		"{memory: 268435456}": {
			"limits.memory is 268435456 MiB, and must be from 16 to 16384",
			"limits.memory 以 MiB 为单位，必须在 16 到 16384 之间，实际是 268435456",
		},
		"{output: -1}": {
			"limits.output is -1 MiB, and must be from 0.001 to 1024",
			"limits.output 以 MiB 为单位，必须在 0.001 到 1024 之间，实际是 -1",
		},
	} {
		var settings limitSettings
		if err := yaml.Unmarshal([]byte(text), &settings); err != nil {
			t.Fatal(err)
		}
		l := &loader{Package: &Package{}}
		l.readLimits(settings)
		if warnings := l.warnings.Findings(); len(l.faults) != 1 || len(warnings) != 0 {
			t.Fatalf("%s: got the faults %v and the warnings %v, want one fault", text, l.faults, warnings)
		}
		message := l.faults[0].Message
		if got := [2]string{message.In(i18n.English), message.In(i18n.Chinese)}; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
