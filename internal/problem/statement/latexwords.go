package statement

// styleTags are for the commands that style their argument.
var styleTags = map[string]string{
	"emph":            "em",
	"textit":          "em",
	"textsl":          "em",
	"textbf":          "strong",
	"underline":       "u",
	"uline":           "u",
	"uwave":           "u",
	"CJKunderline":    "u",
	"CJKunderdot":     "u",
	"sout":            "del",
	"st":              "del",
	"hl":              "mark",
	"textsuperscript": "sup",
	"textsubscript":   "sub",
	"textsc":          `span class="caps"`,
	"fbox":            `span class="boxed"`,
}

// switchTags are for the commands that style the rest of their group.
var switchTags = map[string]string{
	"em":       "em",
	"it":       "em",
	"itshape":  "em",
	"sl":       "em",
	"slshape":  "em",
	"bf":       "strong",
	"bfseries": "strong",
	"heiti":    "strong",
	"sc":       `span class="caps"`,
	"scshape":  `span class="caps"`,
}

var headingTags = map[string]string{
	"section":       "h2",
	"subsection":    "h3",
	"subsubsection": "h4",
	"paragraph":     "h4",
	"subparagraph":  "h4",
}

// accents has the combining character that each command puts on its argument.
var accents = map[string]string{
	"'": "\u0301", "`": "\u0300", "^": "\u0302", `"`: "\u0308", "~": "\u0303", "=": "\u0304", ".": "\u0307",
	"c": "\u0327", "v": "\u030c", "r": "\u030a", "u": "\u0306", "H": "\u030b", "k": "\u0328", "d": "\u0323",
}

// layoutCommands say nothing to a reader. Any braces after one are read as a group of text.
var layoutCommands = setOf(`
	- / ! @ allowbreak arraybackslash begingroup bigskip boldmath centering cleardoublepage clearpage displaystyle
	endgroup fangsong fi FloatBarrier footnotesize frenchspacing hfil hline Huge huge ignorespaces indent kaishu LARGE
	Large large leavevmode makeatletter makeatother maketitle mbox hbox vbox mdseries medskip newpage nextsample
	nobreak noindent nolinebreak nopagebreak normalfont normalsize null pagebreak protect raggedbottom raggedleft
	raggedright relax remainingsamples rm rmfamily scriptsize selectfont sf sffamily sloppy small smallskip smash
	songti strut text textmd textnormal textrm textsf textup tiny unskip upshape vfil vfill`)

// hiddenArguments says how many of a command's first arguments are not text to show.
var hiddenArguments = map[string]int{
	"addtocounter": 2, "addtolength": 2, "adjustbox": 1, "author": 1, "captionsetup": 1, "cline": 1, "date": 1,
	"documentclass": 1, "enlargethispage": 1, "fontfamily": 1, "fontsize": 2, "framebox": 0, "graphicspath": 1,
	"hphantom": 1, "hyphenation": 1, "hypersetup": 1, "index": 1, "linespread": 1, "lstset": 1, "makebox": 0,
	"multicolumn": 2, "multirow": 2, "needspace": 1, "newcounter": 1, "newlength": 1, "pagestyle": 1, "parbox": 1,
	"pgfplotsset": 1, "phantom": 1, "problemname": 1, "problemtitle": 1, "raisebox": 1, "resizebox": 2, "rule": 2,
	"scalebox": 1, "selectlanguage": 1, "setcounter": 2, "setlength": 2, "setlist": 1, "thispagestyle": 1,
	"tikzset": 1, "title": 1, "usepackage": 1, "usetikzlibrary": 1, "vphantom": 1, "vspace": 1,
}

// lengthCommands are followed by a length, as in \parindent=0pt.
var lengthCommands = setOf("baselineskip hskip itemsep kern parindent parskip tabcolsep vskip")

// fixedHTML is for the commands that take no argument.
var fixedHTML = map[string]string{
	// Breaks and spaces.
	"newline": "<br>", "linebreak": "<br>", "break": "<br>", "par": paragraphBreak,
	" ": " ", "\n": " ", "\t": " ", ",": "\u202f", ":": " ", ";": " ", "space": " ", "hfill": " ",
	"thinspace": "\u202f", "enspace": "\u2002", "quad": "\u2003", "qquad": "\u2003\u2003",

	// Characters that LaTeX reserves.
	"%": "%", "$": "$", "&": "&amp;", "#": "#", "_": "_", "{": "{", "}": "}",
	"textbackslash": `\`, "textasciitilde": "~", "textasciicircum": "^", "textless": "&lt;", "textgreater": "&gt;",
	"textbar": "|", "textunderscore": "_", "textdollar": "$", "textbraceleft": "{", "textbraceright": "}",
	"textquotesingle": "&#39;", "textquotedbl": "&#34;", "slash": "/",

	// Punctuation and symbols.
	"ldots": "…", "dots": "…", "textellipsis": "…", "textendash": "–", "textemdash": "—", "textbullet": "•",
	"textquoteleft": "‘", "textquoteright": "’", "textquotedblleft": "“", "textquotedblright": "”",
	"lq": "‘", "rq": "’", "guillemotleft": "«", "guillemotright": "»", "textperiodcentered": "·",
	"texttrademark": "™", "copyright": "©", "textcopyright": "©", "textregistered": "®", "textdegree": "°",
	"degree": "°", "euro": "€", "texteuro": "€", "pounds": "£", "S": "§", "P": "¶", "dag": "†", "ddag": "‡",
	"checkmark": "✓", "texttimes": "×", "textvisiblespace": "␣", "textnumero": "№", "LaTeX": "LaTeX", "TeX": "TeX",

	// Letters.
	"ss": "ß", "o": "ø", "O": "Ø", "aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ",
	"l": "ł", "L": "Ł", "i": "i", "j": "j", "dh": "ð", "DH": "Ð", "th": "þ", "TH": "Þ",
}
