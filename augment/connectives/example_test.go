package connectives_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/logictool/logictool/augment/connectives"
)

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "connectives")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	settings := connectives.Settings{Questions: 200, Seed: 1}
	manifest, err := connectives.Write(context.Background(), settings, connectives.Folder{Path: dir})
	if err != nil {
		log.Fatal(err)
	}
	for _, split := range manifest.Splits {
		fmt.Println(split.File, split.Questions)
	}
	// Output:
	// train.jsonl 200
	// dev.jsonl 1000
	// test.jsonl 1000
}
