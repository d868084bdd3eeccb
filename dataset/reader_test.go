package dataset

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/logictool/logictool/dataset/internal/jsontree"
)

func TestFormsOfOneQuestion(t *testing.T) {
	const object = `{"context":"C, c.","question":"Q?","answers":["x","y z"],"label":1}`
	want := []Question{{Context: "C, c.", Text: "Q?", Options: []string{"x", "y z"}, Answer: 1}}
	for name, text := range map[string]string{
		"array":               "[" + object + "]",
		"trailing comma":      "[" + object + ",]",
		"jq":                  strings.ReplaceAll(object, `,"`, ",\n  \""),
		"wrapper":             "{\n \"data\": [\n" + object + "\n]\n}",
		"options by letter":   `{"Context":"C, c.","QUESTION":"Q?","choices":{"B":"y z","A":"x"},"Answer Key":"(b)"}`,
		"Hugging Face":        `{"context":"C, c.","question":"Q?","choices":{"text":["x","y z"],"label":["A","B"]},"answerKey":"B"}`,
		"prefixes swapped":    `{"context":"C, c.","question":"Q?","options":["B. y z","A. x"],"label":["B"]}`,
		"answer as text":      `{"context":"C, c.","question":"Q?","options":["x","y z"],"answer":"Y  z."}`,
		"pandas":              ",context,question,answers,label\n0,\"C, c.\",Q?,\"['x', \"\"y z\"\"]\",1.0\n",
		"NumPy":               "context,question,answers,label\n\"C, c.\",Q?,\"['x'\n 'y z']\",1\n",
		"pipes in a cell":     "context,question,options,answer\n\"C, c.\",Q?,x | y z,B\n",
		"title":               "Week 3, final;;;;\n;;;;\nAnswer;Option A;Option B;Question;Context;;\n\nb;x;y z;Q?;C, c.\n;;;;\n",
		"Excel's hint":        "sep=;\r\ncontext;question;A;B;answer\r\nC, c.;Q?;x;y z;B\r\n\x1a",
		"tabs":                "context\tquestion\tchoice0\tchoice1\tchoice2\tlabel\nC, c.\tQ?\tx\ty z\t\t1",
		"pandas' table":       `{"schema":{"fields":[{"name":"context"}]},"data":[` + object + "]}",
		"any wrapper":         `{"about":["a \"b\""],"questions":[` + object + "]}",
		"numbered labels":     `{"context":"C, c.","question":"Q?","choices":{"text":["x","y z"],"label":["1","2"]},"answerKey":"2"}`,
		"labelled objects":    `{"context":"C, c.","question":"Q?","choices":[{"text":"x","label":"0"},{"text":"y z","label":"7"}],"answerKey":"7"}`,
		"to_csv of a dict":    "context,question,choices,gold\n\"C, c.\",Q?,\"{'text': array(['x',\n 'y z'], dtype=object), 'label': array(['A', 'B'], dtype='<U1')}\",[1]\n",
		"NumPy 2":             "context,question,answers,label\n\"['C, c.']\",Q?,\"[np.str_('x'), np.str_('y z')]\",1\n",
		"RACE":                `{"answers":["B"],"options":[["x","y z"]],"questions":["Q?"],"article":"C, c."}`,
		"R's vector":          "context,question,answers,label\n\"C, c.\",Q?,\"c(\"\"x\"\", \"\"y z\"\")\",1\n",
		"R's write.table":     "context\tquestion\tA\tB\tC\tnote\tanswer\n\"1\"\t\"C, c.\"\t\"Q?\"\t\"x\"\t\"y z\"\tNA\t\"a \\\"b\\\" c\"\t\"B\"\n",
		"Spark":               `context,question,note,A,B,answer` + "\n" + `"C, c.",Q?,"a \"b\", c",x,y z,B`,
		"Markdown":            "|context|question|A|B|answer|\n|---|---|:-:|---|---|\n|C, c.|Q?|x|y z|B|\n",
		"a quote in a cell":   "context,question,note,A,B,answer\n\"C, c.\",Q?,a \"b\",x,y z,B",
		"questions in a cell": "context,questions\n\"C, c.\",\"[{'question': 'Q?', 'choice': ['x', 'y z'], 'answer': 'y z'}]\"",
		"LogicBench":          `{"axiom":"a","samples":[{"id":1,"context":"C, c.","question":"Q?","choices":{"choice_1":"x","choice_2":"y z"},"answer":"choice_2"}]}`,
		"two answers agree":   "context,question,A,B,label,answer\n\"C, c.\",Q?,x,y z,2,B",
		"label as a topic":    "context,question,A,B,label,answer\n\"C, c.\",Q?,x,y z,history,B",
		"a prompt beside it":  `{"prompt":"Say it.","completion":"It is B.","context":"C, c.","question":"Q?","options":["x","y z"],"answer":"B"}`,
		"spaces":              "context, question, option1, option2, answer\n\"C, c.\" , Q?, \"x\", y z, 2\n",
	} {
		t.Run(name, func(t *testing.T) {
			_, records := read(t, text, Options{})
			same(t, questionsOf(records), want, cmpopts.IgnoreFields(Question{}, "ID"))
		})
	}
	_, records := read(t, "text,body,ask,l,r,key\nno,\"C, c.\",Q?,x,y z,2\n", Options{Answers: "from1",
		Map: map[string][]string{"context": {"Body"}, "question": {"ask"}, "options": {"l", "r"}, "label": {"key"}}})
	same(t, questionsOf(records), want, cmpopts.IgnoreFields(Question{}, "ID"))
}

func TestFormsOfOneRow(t *testing.T) {
	for _, text := range []string{
		"Context;Question;Label;Proba;Depth\nA.;B.;WAHR;0,75;2,0\n",
		"context,question,label,probability,depth,complex\nA.,B.,1,75%,2,NA\n",
		"context,question,label,proba,depth\nA.,B.,TRUE,\"0,75\",2\ncontext,question,label,proba,depth\n",
		`{"x":[NaN,-Infinity],"context":"A.","complex":NaN,"question":"B.","label":true,"proba":0.75,"depth":2}`,
		`{"context":"A.","question":"B.","label":"yes","proba":"7.5E-01","depth":2.0,"complex":null}`,
	} {
		_, records := read(t, text, Options{})
		same(t, rowsOf(records), []Row{{ID: "1", Context: "A.", Question: "B.", Label: true, Proba: 0.75, Depth: 2, Missing: Complex | Derivable | Steps}})
	}
}

func TestLogiQAPrefixes(t *testing.T) {
	for options, want := range map[string][]string{
		"A.one\nC.three\nB.two\nD.four":         {"one", "two", "three", "four"},
		"A?one\nb.two\nC three\nfour":           {"one", "two", "three", "four"},
		"A man left.\nB.two\nC.three\nD.four":   {"A man left.", "two", "three", "four"},
		"A one\nB two\nC three\nD four":         {"one", "two", "three", "four"},
		"A.one\nB.two\nC.three\nC.Smith is out": {"one", "two", "three", "C.Smith is out"},
	} {
		_, records := read(t, "\nb\nThe context is long enough.\nQ?\n"+options, Options{})
		same(t, records[0].Questions[0].Options, want)
	}
}

func TestAnswersThatLookLikeOptions(t *testing.T) {
	answers := func(text, form string) (all []int) {
		_, records := read(t, "context,question,options,answer\n"+text, Options{Answers: form})
		for _, q := range questionsOf(records) {
			all = append(all, q.Answer)
		}
		return all
	}
	same(t, answers("C,Q,1|2|3,2\n", "text"), []int{1})
	same(t, answers("C,Q,1|2|3,2\nC,Q,x|y,0\n", ""), []int{2, 0})
	same(t, answers("C,Q,1|2|3,2\nC,Q,x|y,y\n", ""), []int{1, 1})
	same(t, answers("C,Q,A) B|B) A,A\n", ""), []int{0})
	same(t, answers("C,Q,All|None,None\nC,Q,x|y,\nC,Q,x|y,-1\n", ""), []int{1, NoAnswer, NoAnswer})
}

func TestErrors(t *testing.T) {
	const good = `{"context":"C","question":"Q","options":["x","y"],"label":0}`
	const rows = "context,question,label,proba\nA.,B.,True,1\n"
	for text, want := range map[string]string{
		"":                               "f:1: there are no records",
		"[ ]":                            "f:1: there are no records",
		"context,question,label\n":       "f:1: there are no records",
		"[" + good:                       "f:1: the file ends before the ]",
		"[" + good + "]\nx":              "f:2: there is text after",
		"[\n" + good + ",\n" + good[:30]: "f:3: the record is cut short",
		"[" + good + ",7]":               "f:1: record 2: ",
		"[\n{\n\"context\": \"C\"\n\"question\": \"Q\"\n}\n]":                  `f:4: this is not valid JSON at "\"question`,
		good + "\n\n{'context': 1}":                                            "f:3: this is not valid JSON",
		good + "\n" + strings.Replace(good, ":0", ":2", 1):                     `f:2: "label" is 2, but the options count from 0 to 1`,
		good + "\n" + strings.Replace(good, ":0", `:"E"`, 1):                   `f:2: "label" is "E"; give a letter from A to B`,
		good + "\n" + strings.Replace(good, `,"y"`, "", 1):                     "f:2: the question has 1 options",
		good + "\n" + strings.Replace(good, "question", "q", 1):                `f:2: there is no field "question"`,
		strings.Replace(good, `"context":"C"`, `"body":"C c"`, 1):              `f:1: there is no field "context", only "body", "question", "options", "label"; add it, or give its name with Map context=NAME`,
		strings.Replace(good, `"question":"Q"`, `"ask":"Is it?"`, 1):           `f:1: there is no field "question"`,
		strings.Replace(good, `"C"`, "5", 1):                                   `f:1: "context" is "5"; give text`,
		strings.Replace(good, "}", `,"Label":1}`, 1):                           `f:1: there are two fields "label" and "Label"`,
		`{"context":{"0":"C"}}`:                                                "f:1: this JSON holds columns",
		`{"text":` + strings.Repeat("[", 1e6):                                  "f:1: the record is nested more than 10000",
		"```json\n[" + good + "]\n```":                                         "f:1: a comment or a Markdown fence",
		"// Monday\n[" + good + "]":                                            "f:1: a comment or a Markdown fence",
		"context,question,A,B,answer\nC,Q,x,y,1\nC,Q,x,y,2\nC,Q,x,y,2":         `f:2: "answer" is 1, and nothing shows that the answers count from 0`,
		`{"context":{"a":"C"},"question":{"a":"Q"},"answers":{"a":["x","y"]}}`: "f:1: this JSON holds columns",
		`{"context":["C"],"question":["Q"],"answers":[["x","y"]]}`:             "f:1: this JSON holds columns",
		`{"columns":["context"],"data":[["C"]]}`:                               "f:1: this JSON holds columns",
		`{"0":` + good + `,"1":` + good + "}":                                  "f:1: this JSON holds its records under keys",
		`[["C","Q",["x","y"],0]]`:                                              "whose parts have no names",
		`{"train":[` + good + "],\n\"test\":[" + good + "]}":                   `f:2: there is a second list of records, "test"`,
		`{"text":` + jsontree.Quote(good) + "}":                                `f:1: "text" holds a whole record`,
		`{"row":` + good + `,"n":1}`:                                           `among "row", "row.context"`,
		"PK\x03\x04":                                                           "f: this is a zip archive",
		"PAR1 and no more":                                                     "f: the Parquet file is cut short",
		"version https://git-lfs.github.com/":                                  "f: this is a Git LFS pointer",
		"{'context': 'C'}":                                                     "write it with json.dumps",
		`{"body":"It is.","question":"Q","choices":["x","y"],"answer":1}`:      "give Map context=question",
		`{"input":"C","target_scores":{"x":1,"y":1}}`:                          `f:1: "target_scores" is`,
		"<!DOCTYPE html>\n<p>Not found":                                        "f:1: this is a web page",
		`"context" "question"` + "\n" + `"1" "C." "Q?"`:                        "f:1: spaces separate the columns",
		"a,b\n1,2\n": `cannot tell which field holds the text, among "a", "b"`,
		"context,question,options,answer\nC,Q,1|2|3,2":             `f:2: the answer "2" may mean option B or option C`,
		"context,question,option1,option2,answer\nC,Q,x,y,1":       `f:2: the answer "1" may mean option A or option B`,
		rows + "\"A.\nA.\",B.,True,1\nA.,B.,True,1.5":              `f:5: "proba" is "1.5"; give a probability`,
		rows + "A.,B.,maybe,1":                                     `f:3: "label" is "maybe"; give true or false`,
		rows + "A.,B.,True,0,5":                                    "f:3: the row has 5 cells and the header 4",
		rows + "A.,B.,True":                                        "f:3: the row has 3 cells",
		rows + "\"A.,B.,True,1\n":                                  "f:3: a quote opens",
		rows + "\"A\" b,B.,True,1\n":                               "f:3: a quoted cell goes on",
		rows + "é,B.,True,1\n\xe9,B.,True,1\n":                     "f:4: the bytes here are damaged",
		`{"context":"A.","question":"B.","steps":[{"fact":"B."}]}`: `f:1: "steps" is`,
		sample(t, "logiqa.txt") + "\na\nContext.\nQ?\nA.x\n":       "f:18: the record has 4 lines",
	} {
		if _, _, err := tryRead(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSkipBad(t *testing.T) {
	logiQA := sample(t, "logiqa.txt")
	for _, c := range []struct{ text, ids, bad string }{
		{"{\"text\":\"a\n{\"text\":\"b\"}\n{\"other\":1}\n{\"text\":\"d\"}", "2 4", "f:1 f:3"},
		{"[{\"other\":1},\n{\"text\":\"b\"},\n{\"text\":oops},\n{\"text\":\"d\"}]", "2 4", "f:1 f:3"},
		{"text,n\n\"a,1\nb,2\n\"c\",3,3\nd,4\n", "2 4", "f:2 f:4"},
		{"{\"text\":\"a\"}\n{\"text\":\"" + strings.Repeat("b", 3*chunkSize) + "\"}\n{\"text\":\"c\"}", "1 3", "f:2"},
		{"text,n\na,1\n" + strings.Repeat("b", 3*chunkSize) + ",2\nc,3\n", "1 3", "f:3"},
		{"{\n\"text\":\"a\"\n}\n{\n\"text\":oops\n}\n{\n\"text\":\"c\"\n}", "1 3", "f:5"},
		{`{"text":"a"}{"text":7}{"text":"c"}`, "1 3", "f:1"},
		{"a\n\nb\nb\x00\n\nc", "1 3", "f:4"},
		{strings.Replace(logiQA, "B.The causeway is open.\n", "", 1), "2", "f:2"},
	} {
		var ids, bad []string
		_, records := read(t, c.text, Options{MaxRecord: 1000, SkipBad: func(err error) {
			place, _, _ := strings.Cut(err.Error(), ": ")
			bad = append(bad, place)
		}})
		for _, rec := range records {
			ids = append(ids, rec.ID)
		}
		same(t, [][]string{ids, bad}, [][]string{strings.Fields(c.ids), strings.Fields(c.bad)})
	}
	// Neither a file that was cut short nor one without a good record may pass for whole.
	for _, text := range []string{`[{"text":"a"},{"text":"b"}`, "context,question,proba\nA.,B.,7\n"} {
		if _, _, err := tryRead(text, Options{SkipBad: func(error) {}}); err == nil {
			t.Errorf("no error for %q", text)
		}
	}
}

// An endless reader repeats a text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at%len(e.text):])
	e.at += n
	return n, nil
}

func TestEndlessRecordIsRefused(t *testing.T) {
	for _, start := range []string{"", `{"text":"`, `[{"text":"`, "text,n\na,1\n\"", sample(t, "logiqa.txt")} {
		for _, opts := range []Options{{MaxRecord: 4096}, {MaxRecord: 4096, Lines: true}} {
			in := io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat("word ", 1000)})
			if _, _, err := collect(NewReader("f", in, opts)); err == nil || !strings.Contains(err.Error(), "MaxRecord") {
				t.Errorf("%.20q: %v", start, err)
			}
		}
	}
}

func TestLimitsCanBeMoved(t *testing.T) {
	const depth = 50
	deep := `{"text":"a","x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
	const question = `{"question":"Q","options":["x","y"]}`
	const two = `{"context":"12345","questions":[` + question + "," + question + "]}"
	for _, c := range []struct {
		text, flag   string
		within, past Options
	}{
		{deep, "MaxNesting", Options{MaxNesting: depth}, Options{MaxNesting: depth - 1}},
		{two, "MaxContext", Options{MaxContext: 16}, Options{MaxContext: 15}},
	} {
		read(t, c.text, c.within)
		if _, _, err := tryRead(c.text, c.past); err == nil || !strings.HasSuffix(err.Error(), c.flag) {
			t.Errorf("%s: %v", c.flag, err)
		}
	}
}

func TestEmptyContextGivesOneWarning(t *testing.T) {
	var warnings []string
	opts := Options{Warn: func(err error) { warnings = append(warnings, err.Error()[:25]) }}
	read(t, "context,question,A,B\nC,Q,x,y\n ,Q,x,y\n,Q,x,y\n", opts)
	opts.Map = map[string][]string{"context": nil}
	read(t, "question,A,B\nQ,x,y\n", opts)
	same(t, warnings, []string{"f:3: the context is empty"})
}

func TestMemoryIsFlat(t *testing.T) {
	long := strings.Repeat("A word. ", 500)
	for start, unit := range map[string]string{"[": `{"text":"` + long + `"},`, "": `{"text":"` + long + "\"}\n", "text,n\n": long + ",1\n", "\n": long + "\n\n"} {
		in := &endless{text: unit}
		r, err := NewReader("f", io.MultiReader(strings.NewReader(start), in), Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, err := range r.Records() {
			if err != nil {
				t.Fatal(err)
			}
			if in.at > 8<<20 {
				break
			}
		}
		var m runtime.MemStats
		runtime.GC()
		if runtime.ReadMemStats(&m); m.HeapAlloc > 6<<20 {
			t.Errorf("%q: %d bytes are held after reading %d", start, m.HeapAlloc, in.at)
		}
		r.Close()
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	failure := errors.New("disk failed")
	in := io.MultiReader(strings.NewReader(strings.Repeat("{\"text\":\"a\"}\n", 30000)), iotest.ErrReader(failure))
	if _, _, err := collect(NewReader("f", in, Options{SkipBad: func(error) {}})); !errors.Is(err, failure) {
		t.Error(err)
	}
}

func TestWrongKind(t *testing.T) {
	r, err := NewReader("f", strings.NewReader(sample(t, "zslr.json")), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, err := range r.Rows() {
		got = append(got, err.Error()[:56])
	}
	same(t, got, []string{"f:1: this holds multiple-choice questions, not rule data"})
}
