package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/logictool/logictool/internal/textfile"
)

// WriteLaTeX writes the tables of figures for a document that uses the package booktabs.
func (r Report) WriteLaTeX(w io.Writer) error {
	var b strings.Builder
	b.WriteString("% These tables need \\usepackage{booktabs}. Shares are in percent.\n")
	for _, e := range r.Scorers {
		for _, t := range e.tables(false) {
			t.writeLaTeX(&b, e.Name+" on "+r.File)
		}
	}
	for _, t := range r.comparison() {
		t.writeLaTeX(&b, r.File)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (t *table) writeLaTeX(w io.Writer, subject string) {
	negative := regexp.MustCompile(`(^|[ (])-(\d)`)
	line := func(cells []string) {
		escaped := make([]string, len(cells))
		for i, cell := range cells {
			if escaped[i] = latexText(cell); i > 0 {
				escaped[i] = negative.ReplaceAllString(escaped[i], "$1$$-$$$2")
			}
		}
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(escaped, " & "))
	}
	fmt.Fprintf(w, "\n\\begin{table*}\n\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}\n\\caption{%s}\n", latexText(joinTitles(subject, t.Title)))
	fmt.Fprintf(w, "\\begin{tabular}{l%s}\n\\toprule\n", strings.Repeat("r", len(t.Head)-1))
	if t.Constant > 0 {
		fmt.Fprintf(w, "\\multicolumn{%d}{c}{} & \\multicolumn{%d}{c}{best constant} \\\\\n\\cmidrule(l){%d-%d}\n",
			t.Constant, len(t.Head)-t.Constant, t.Constant+1, len(t.Head))
	}
	line(t.Head)
	for i, r := range t.Rows {
		if i == 0 || r.Total {
			fmt.Fprintln(w, `\midrule`)
		}
		line(r.Cells)
	}
	fmt.Fprint(w, "\\bottomrule\n\\end{tabular}\n\\end{table*}\n")
}

// latexText escapes all that LaTeX would not print as it is. At the start of a row, that includes [ and *.
func latexText(text string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `_`, `\_`, `%`, `\%`, `[`, `{[}`, `*`, `{*}`,
		`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
	).Replace(textfile.Printable(text))
}
