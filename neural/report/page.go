package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
)

//go:embed templates/*.html
var templates embed.FS

var (
	//go:embed templates/page.css
	style string
	//go:embed templates/page.js
	script string
)

// writePage puts the template of a name in the frame that all pages share.
// Its policy lets a browser run our one script, and fetch nothing.
func writePage(w io.Writer, title, name string, data any) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"percent": percent,
		"decimal": decimal,
		"short":   func(x float64) string { return fmt.Sprintf("%.3g", x) },
		"hue":     hue,
	}).ParseFS(templates, "templates/frame.html", "templates/"+name+".html")
	if err != nil {
		return err
	}
	code := strings.ReplaceAll(script, "\r", "") // a checkout may have added them, and a browser drops them before it hashes
	sum := sha256.Sum256([]byte(code))
	return t.ExecuteTemplate(w, "frame.html", struct {
		Title, Hash string
		Style       template.CSS
		Script      template.JS
		Data        any
	}{title, base64.StdEncoding.EncodeToString(sum[:]), template.CSS(style), template.JS(code), data})
}

// hue returns the ith of a series of hues in which the first few are far apart.
func hue(i int) int {
	first := [...]int{255, 55, 155, 335, 205, 100, 295, 20}
	return (first[i%len(first)] + 17*(i/len(first))) % 360
}
