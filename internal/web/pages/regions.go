package pages

import "net/http"

// regionsHeader is sent by a script that will take only the page's regions, which are the elements marked data-swap.
// A handler may then skip reading, and a template may skip drawing, whatever lies outside them.
const regionsHeader = "Quarry-Regions"

// wantsWholePage is true of every form, since the answer to one may be kept and given again.
func (v *visit) wantsWholePage() bool {
	return v.Request.Method != http.MethodGet || v.GetHeader(regionsHeader) == ""
}

// Whole reports whether the reader will see what lies outside the page's regions.
func (v view) Whole() bool { return v.visit.wantsWholePage() }
