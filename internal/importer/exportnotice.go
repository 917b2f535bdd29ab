package importer

import (
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

// noticeFile tells whoever takes an export to another judge what that judge will do differently.
const noticeFile = "OTHER-JUDGES.txt"

// exportNotice writes it in every language, since its reader is not known.
func (e exporter) exportNotice() error {
	delete(e.Files, noticeFile)
	lost := e.beyondTheFormat()
	if len(lost) == 0 {
		return nil
	}
	notice := i18n.Join("\n- ", slices.Concat([]i18n.Message{i18n.Say("importer.notice_opening")}, lost)...)
	return e.write(noticeFile, notice.In(i18n.English)+"\n\n"+notice.In(i18n.Chinese)+"\n")
}

// beyondTheFormat lists what can change a verdict, and only Quarry will read.
func (e exporter) beyondTheFormat() (lost []i18n.Message) {
	if e.built.Files.Any() {
		lost = append(lost, i18n.Say("importer.notice_files"))
	}
	if e.built.OutputOnly {
		lost = append(lost, i18n.Say("importer.notice_output_only"))
	}
	if e.built.TestLimits != (problem.LimitRange{}) {
		lost = append(lost, i18n.Say("importer.notice_test_limits"))
	}
	if len(e.built.UnjudgedSamples) > 0 {
		lost = append(lost, i18n.Say("importer.notice_samples"))
	}
	if len(e.built.Wrapped) > 0 {
		lost = append(lost, i18n.Say("importer.notice_wrap"))
	}
	if e.pkg.Checker != nil && e.pkg.Checker.Protocol == problem.SYZOJ {
		lost = append(lost, i18n.Say("importer.notice_code"))
	}
	if e.built.Scored {
		e.built.Secret.Scoring.Walk(func(g *problem.Group) {
			if g.Legacy == nil && (g.Aggregation == problem.Max || g.Aggregation == problem.Product) {
				lost = append(lost, i18n.Say("importer.notice_aggregation", "group", g.Name, "value", g.Aggregation))
			}
		})
	}
	return lost
}
