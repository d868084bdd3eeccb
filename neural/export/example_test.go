package export_test

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"strings"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/export"
	"github.com/logictool/logictool/neural/prompt"
)

func Example() {
	const row = `{"context": "Dave is big. Usually, big people are green.", "question": "Dave is green.", "proba": 0.9}`
	in, err := dataset.NewReader("rows.jsonl", strings.NewReader(row), dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	e := export.Exporter{For: export.SFT}
	if e.Prompt, err = prompt.Parse("{context} How likely is this? {question}"); err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	out.SetIndent("", " ")
	if _, err := e.Write(context.Background(), in, out.Encode); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//  "id": "1",
	//  "messages": [
	//   {
	//    "role": "user",
	//    "content": "Dave is big. Usually, big people are green. How likely is this? Dave is green."
	//   },
	//   {
	//    "role": "assistant",
	//    "content": "1. \"Dave is big\" is stated: 1.\n2. \"Dave is green\" follows from \"Dave is big\" by the rule \"Usually, big people are green\": 0.9 × 1 = 0.9.\n<answer>0.9</answer>"
	//   }
	//  ]
	// }
}
