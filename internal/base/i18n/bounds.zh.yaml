bounds.comparison_cut: "其余部分未显示。比较结果最多显示 {{.Rows}} 行，且每个文件不能超过 {{.Lines}} 行。如需完整比较，请下载这两个文件。"
bounds.lines_unnumbered: "这份源代码已完整显示，但没有语法着色，且只有前 {{.Lines}} 行标有行号。"
error.no_room: "同时传输的大文件太多了。请稍后重试。"
error.address_too_long: "网址过长：上限为 {{.Limit}}。"
