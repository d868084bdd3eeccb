package train_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/logictool/logictool/dataset"
	"github.com/logictool/logictool/neural/train"
)

func Example() {
	data, err := dataset.Open("../../fixtures/questions.json", dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer data.Close()
	settings, err := train.Defaults(data.Kind(), train.Start{Encoder: train.Tiny})
	if err != nil {
		log.Fatal(err)
	}
	settings.Steps, settings.Batch = 3, 2

	folder, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	result, err := train.Run(context.Background(), train.Job{Folder: folder, Data: data, Settings: settings})
	fmt.Println(result.Steps, err, os.RemoveAll(folder))
	// Output: 3 <nil> <nil>
}
