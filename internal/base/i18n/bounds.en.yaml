bounds.comparison_cut: "The rest is not shown. A comparison has at most {{.Rows}} rows, of files with at most {{.Lines}} lines. Download both to compare them in full."
bounds.lines_unnumbered: "This source is shown whole, but without colours, and only its first {{.Lines}} lines are numbered."
error.no_room: "Too many large files are on their way at once. Try again in a moment."
error.address_too_long: "The address is too long: the limit is {{.Limit}}."
