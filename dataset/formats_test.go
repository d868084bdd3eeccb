package dataset

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/logictool/logictool/internal/testenv"
)

const samples = "../fixtures/formats"

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(samples, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// sampleFiles returns the name of each sample that is a file.
func sampleFiles(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(samples, "*.*"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no samples", err)
	}
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	return paths
}

func collect(r *Reader, err error) (*Reader, []*Record, error) {
	if err != nil {
		return nil, nil, err
	}
	defer r.Close()
	var records []*Record
	for rec, err := range r.Records() {
		if err != nil {
			return r, records, err
		}
		records = append(records, rec)
	}
	return r, records, nil
}

func tryRead(text string, opts Options) (*Reader, []*Record, error) {
	return collect(NewReader("f", strings.NewReader(text), opts))
}

func read(t testing.TB, text string, opts Options) (*Reader, []*Record) {
	t.Helper()
	r, records, err := tryRead(text, opts)
	if err != nil {
		t.Fatalf("%v\nin %.500q", err, text)
	}
	return r, records
}

func open(t testing.TB, path string, opts Options) (*Reader, []*Record) {
	t.Helper()
	r, records, err := collect(Open(path, opts))
	if err != nil {
		t.Fatal(err)
	}
	return r, records
}

func write(t testing.TB, r *Reader, variants bool, records ...*Record) string {
	t.Helper()
	var b bytes.Buffer
	w := NewWriter(&b, r)
	w.Variants = variants
	for _, rec := range records {
		if err := w.Write(rec); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// content compares what records say, wherever they were found.
var content = cmp.Options{cmpopts.IgnoreUnexported(Record{}), cmpopts.IgnoreFields(Record{}, "File", "Line")}

func same(t testing.TB, got, want any, opts ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, append(opts, content)...); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func questionsOf(records []*Record) (all []Question) {
	for _, rec := range records {
		all = append(all, rec.Questions...)
	}
	return all
}

func rowsOf(records []*Record) (all []Row) {
	for _, rec := range records {
		all = append(all, rec.Rows...)
	}
	return all
}

func textsOf(records []*Record) (all []string) {
	for _, rec := range records {
		all = append(all, rec.Texts...)
	}
	return all
}

func TestMultipleChoiceFormats(t *testing.T) {
	want := []Question{{
		Context: "If the tide is out, the causeway is open. The café on the island serves lunch only if the causeway is open.",
		Text:    "The café is serving lunch. Which of these must be true?",
		Options: []string{"The tide is out.", "The causeway is open.", "The island is crowded.", "The café's cook walks to work."},
		Answer:  1,
	}, {
		Context: "The choir rehearses on Monday unless the hall is booked. The hall is not booked, because the play was cancelled.",
		Text:    "Which of these follows?",
		Options: []string{"The play opens on Monday.", "The hall is closed.", "The choir rehearses on Monday.", `The choir sings in the "play".`},
		Answer:  2,
	}}
	for name, c := range map[string]struct{ first, second, qtype string }{
		"zslr.json": {"val_0", "val_1", "3"}, "logiqa.txt": {"1", "2", ""}, "logiqa2.txt": {"7", "7", ""},
		"agieval.jsonl": {"1", "2", ""}, "proofwriter.json": {"Sample_Q1", "Sample_Q2", ""}, "questions.csv": {"1", "2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, records := read(t, sample(t, name), Options{})
			want[0].ID, want[1].ID, want[0].Type, want[1].Type = c.first, c.second, c.qtype, c.qtype
			same(t, r.Kind(), MultipleChoice)
			same(t, questionsOf(records), want)
			same(t, textsOf(records), []string{want[0].Context, want[1].Context})
		})
	}
}

func TestDREAM(t *testing.T) {
	_, records := read(t, sample(t, "dream.json"), Options{})
	context := "W: If the bus is late, we will miss the film.\nM: Then let's walk."
	same(t, records[0].Questions, []Question{
		{ID: "1-1-1", Context: context, Text: "Where are they going?", Options: []string{"To a cinema.", "To a bus depot.", "Home."}},
		{ID: "1-1-2", Context: context, Text: "What does the man suggest?", Options: []string{"Waiting.", "Walking.", "Driving."}, Answer: 1},
	})
}

func TestRuleFormats(t *testing.T) {
	const context = "Anne is big. Bob is red. If someone is big then they are kind. If someone is kind and not red then they are quiet."
	for name, id := range map[string]string{"ruletaker.jsonl": "Sample-D2-1-", "ruletaker-meta.jsonl": "Sample-D2-1-", "pararule.jsonl": "Sample-D2-1"} {
		_, records := read(t, sample(t, name), Options{})
		const absent = Proba | Complex | Derivable | Steps
		same(t, rowsOf(records), []Row{
			{ID: id + "1", Context: context, Question: "Anne is quiet.", Label: true, Depth: 2, Missing: absent},
			{ID: id + "2", Context: context, Question: "Anne is not kind.", Depth: 1, Missing: absent},
		})
	}
	_, records := read(t, sample(t, "ruletaker-pro.csv"), Options{})
	same(t, rowsOf(records), []Row{
		{ID: "1", Question: "Anne is quiet.", Label: true, Proba: 0.585, Depth: 2, Missing: Derivable | Steps},
		{ID: "2", Question: "Anne is not kind.", Proba: 0.1, Depth: 1, Missing: Derivable | Steps},
	}, cmpopts.IgnoreFields(Row{}, "Context"))
}

func TestOpenWorldTheoriesHaveThreeOptions(t *testing.T) {
	_, records := read(t, `{"id":"AttNeg-OWA-D1-1","theory":"Anne is big.","questions":{
		"Q1":{"question":"Anne is big.","answer":true},"Q2":{"question":"Anne is red.","answer":"Unknown"}}}`, Options{})
	q := questionsOf(records)
	same(t, []string{q[0].Options[q[0].Answer], q[1].Options[q[1].Answer]}, []string{"True", "Unknown"})
}

func TestQuestionsOfOtherDataSets(t *testing.T) {
	for text, want := range map[string]Question{
		`{"premises":["A.","B."],"conclusion":"C.","label":"Uncertain"}`:                         {Context: "A.\nB.", Text: "C.", Options: verdicts, Answer: 2},
		"premises,conclusion,label\n['A.' 'B.'],C.,False":                                        {Context: "A.\nB.", Text: "C.", Options: verdicts, Answer: 1},
		`{"id":"Att-OWA-1","theory":"A.","question":"C.","answer":"True"}`:                       {Context: "A.", Text: "C.", Options: verdicts},
		`{"question":{"stem":"Is it?","choices":[{"text":"x"},{"text":"y"}]},"answerKey":"B"}`:   {Context: "Is it?", Options: []string{"x", "y"}, Answer: 1},
		`{"keywords":["logic"],"examples":[{"input":"Is it?","target_scores":{"x":0,"y":1}}]}`:   {Context: "Is it?", Options: []string{"x", "y"}, Answer: 1},
		`{"examples":[{"input":"Is it?\nOptions:\n(A) x\n(B) y","target":"(B)"}]}`:               {Context: "Is it?", Options: []string{"x", "y"}, Answer: 1},
		`{"input":"Is it?\nOptions:\n- valid \n- invalid","target":"invalid"}`:                   {Context: "Is it?", Options: []string{"valid", "invalid"}, Answer: 1},
		`{"input":"Does Ka lie?","target":"No"}`:                                                 {Context: "Does Ka lie?", Options: yesOrNo, Answer: 1},
		`{"samples":[{"id":1,"context":"A.","qa_pairs":[{"question":"So C?","answer":"yes"}]}]}`: {Context: "A.", Text: "So C?", Options: yesOrNo},
		`{"passage":"A.","question":"ka is a liar","idx":0,"label":0}`:                           {Context: "A.", Text: "ka is a liar", Options: yesOrNo, Answer: 1},
		`{"sentence1":"A.","sentence2":"C.","gold_label":"contradiction"}`:                       {Context: "A.", Text: "C.", Options: relations, Answer: 2},
		`{"question":"Is it?","subject":"formal logic","choices":["x","y"],"answer":1}`:          {Context: "Is it?", Options: []string{"x", "y"}, Answer: 1},
		"Is it?,w,x,y,z,C\n": {Context: "Is it?", Options: []string{"w", "x", "y", "z"}, Answer: 2},
		`{"ctx":"She sits","endings":["x","y"],"source_id":"video~1","source":"the web","label":"1"}`: {Context: "She sits", Options: []string{"x", "y"}, Answer: 1},
	} {
		r, records := read(t, text, Options{})
		same(t, questionsOf(records), []Question{want}, cmpopts.IgnoreFields(Question{}, "ID"))
		_, again := read(t, write(t, r, true, withVariants(records)...), Options{})
		same(t, again, withVariants(records))
	}
	r, _ := read(t, `{"context":"C.","question":"Q?","answers":{"text":["x","y"],"answer_start":[0,1]}}`, Options{})
	same(t, r.Kind(), Text)
}

func TestRowsOfOtherDataSets(t *testing.T) {
	const noProof = Complex | Derivable | Steps
	chain := func(meta string) string {
		return `{"context":"A.","hypothesis_sentence":"C.","output":true,"rule_support":[1,1,1],"facts":"child(Al,Bo). negparent(Bo,Cy).","hypothesis":"spouse(\"Al\",\"Cy\")","meta":"` + meta + `"}`
	}
	atDepth := func(depth int) Row {
		return Row{Context: "A.", Question: "C.", Label: true, Depth: depth, Missing: Proba | noProof,
			Support: []float64{1, 1, 1}, Atoms: []string{"child(Al,Bo)", "negparent(Bo,Cy)"}, Hypothesis: "spouse(Al,Cy)"}
	}
	for text, want := range map[string]Row{
		`{"label":"not entailed","major_premise":["A.","B."],"minor_premise":"M.","conclusion":"C."}`: {Context: "A.\nB.\nM.", Question: "C.", Missing: Proba | Depth | noProof},
		`{"label":"entailed","major_premise":[],"minor_premise":"M.","conclusion":"C."}`:              {Context: "M.", Question: "C.", Label: true, Missing: Proba | Depth | noProof},
		"contexts,query,answers,depth\nA.,What is it?,0.39,2\n":                                       {Context: "A.", Question: "What is it?", Proba: 0.39, Missing: Label | Depth | noProof},
		chain("inv_rconc_depth_2"): atDepth(2),
		chain("unsat_fact"):        atDepth(0),
	} {
		_, records := read(t, text, Options{})
		same(t, rowsOf(records), []Row{want}, cmpopts.IgnoreFields(Row{}, "ID"))
	}
}

func TestOneRecordOrAWrapper(t *testing.T) {
	const other = `{"context":"Other.","question":"Q?","options":["x","y"]}`
	for text, want := range map[string]string{
		`{"inputs":"Own.","examples":["a"]}`:                                             "Own.",
		`{"data":[1,2],"text":"Own."}`:                                                   "Own.",
		`{"shots":[` + other + `],"context":"Own.","question":"Q?","options":["x","y"]}`: "Own.",
		`{"text":"About this set.","data":[` + other + `]}`:                              "Other.",
		`{"name":"A set","data":["Other."]}`:                                             "Other.",
	} {
		_, records := read(t, text, Options{})
		same(t, records[0].Texts, []string{want})
	}
}

// The samples were written by another program, so this checks both directions.
func TestRowEncoders(t *testing.T) {
	for name, c := range map[string]struct {
		header string
		encode func(Row, []byte) []byte
	}{
		"generated.jsonl":   {"", Row.AppendJSON},
		"ruletaker-pro.csv": {RowHeader, Row.AppendCSV},
		"rulebert.jsonl": {"", func(r Row, dst []byte) []byte {
			return Chain{r, map[string]float64{"child(Tom,Eve)": 0.8}, []string{"child(A,B) :- parent(B,A). parent(Eve,Tom)"}}.AppendJSON(dst)
		}},
	} {
		_, records := read(t, sample(t, name), Options{})
		out := []byte(c.header)
		for _, row := range rowsOf(records) {
			out = c.encode(row, out)
		}
		same(t, string(out), sample(t, name))
	}
}

func TestInstructionFormats(t *testing.T) {
	want := []string{"If the list is empty, return zero. Write the function in Go.", "Explain why bread goes stale unless it is wrapped."}
	for _, text := range []string{
		sample(t, "alpaca.json"), sample(t, "flan.jsonl"), sample(t, "chat.jsonl"),
		`{"conversations":[{"from":"human","value":"` + want[0] + `"},{"from":"gpt","value":"No."},{"from":"human","value":"` + want[1] + `"}]}`,
		`{"messages":[{"role":"user","content":[{"type":"text","text":"` + want[0] + `"},{"type":"image"},{"type":"text","text":"` + want[1] + `"}]}]}`,
		"instruction,context,response\n\"" + want[0] + "\",An input.,Yes.\n" + want[1] + ",,No.\n",
	} {
		r, records := read(t, text, Options{})
		same(t, r.Kind(), Instructions)
		same(t, textsOf(records), want)
	}
}

func TestPlainText(t *testing.T) {
	for _, c := range []struct {
		text  string
		lines bool
		want  []string
	}{
		{"\nOne line\nand another.\n \n\nLast", false, []string{"One line\nand another.", "Last"}},
		{"{One}\n\na,b\n", true, []string{"{One}", "a,b"}},
		{"[1] If it rains, we stay.", false, []string{"[1] If it rains, we stay."}},
		{"If it rains, we stay.\nIf it snows, we ski.\nIf not, we walk.\n", false, []string{"If it rains, we stay.\nIf it snows, we ski.\nIf not, we walk."}},
		{"If it rains, we stay\nIf it snows, we ski\nIf not, we walk\n", false, []string{"If it rains, we stay\nIf it snows, we ski\nIf not, we walk"}},
		{"Question\n\nIs it wet, or dry?\n", false, []string{"Question", "Is it wet, or dry?"}},
	} {
		r, records := read(t, c.text, Options{Lines: c.lines})
		same(t, r.Kind(), Text)
		same(t, textsOf(records), c.want)
	}
	_, records, err := collect(FromText("text", "{a}\r\n\r\nb", Options{}))
	same(t, err, nil)
	same(t, textsOf(records), []string{"{a}\n\nb"})
}

func optionsFor(name string) Options {
	if name == "table.csv" {
		return Options{Fields: []string{"policy"}}
	}
	return Options{}
}

func TestSamplesAreWrittenBackUnchanged(t *testing.T) {
	for _, name := range sampleFiles(t) {
		r, records := read(t, sample(t, name), optionsFor(name))
		same(t, write(t, r, false, records...), sample(t, name))
	}
}

func withVariants(records []*Record) (all []*Record) {
	for _, rec := range records {
		texts := slices.Clone(rec.Texts)
		for i := range texts {
			texts[i] = `So, "` + texts[i] + `"`
		}
		all = append(all, rec, rec.Variant(1, texts))
	}
	return all
}

func TestPublicData(t *testing.T) {
	for name, want := range map[string]int{
		"reclor/val.json": 500, "zslr/val_v1.json": 212, "logiqa/Eval.txt": 651, "logiqa2/dev.txt": 1569, "dream/dev.json": 2040,
		"lsat/lsat-lr.jsonl": 510, "proofwriter/dev.json": 600, "instructions/seed_tasks.jsonl": 175,
		"ruletaker/depth-5-test.jsonl": 20192, "pararule/depth-2-test.jsonl": 2708, "ruletaker-pro/d5-dev.csv": 4203,
		"bbh/formal_fallacies.json": 250, "bbh/logical_deduction_three_objects.json": 250, "logiqa2-nli/dev.txt": 300,
		"logicbench/bqa-modus-tollens.json": 40, "logicbench/mcqa-modus-tollens.json": 20, "rulebert/chain.jsonl": 120,
	} {
		t.Run(name, func(t *testing.T) {
			count := func(records []*Record) int { return max(len(records), len(questionsOf(records)), len(rowsOf(records))) }
			r, records := open(t, testenv.Data(t, name), Options{})
			same(t, count(records), want)
			for _, q := range questionsOf(records) {
				if q.Answer == NoAnswer || strings.HasPrefix(q.Options[1], "B.") || strings.HasPrefix(q.Options[1], "(B)") {
					t.Errorf("misread: %+v", q)
				}
			}
			_, again := read(t, write(t, r, true, withVariants(records)...), Options{})
			same(t, count(again), 2*want)
			for i, rec := range records {
				if again[2*i].ID != rec.ID || again[2*i+1].Source != rec.ID {
					t.Fatalf("%s became %s, with a variant of %s", rec.ID, again[2*i].ID, again[2*i+1].Source)
				}
			}
		})
	}
}
