// Replay gives the oracle's Python scripts the table of package sklearn.
//
// Without arguments, it prints the table as JSON. Otherwise each argument is a
// file of records, each after its length as four little-endian bytes, and it
// prints a line of JSON with the opinion on each.
package main

import (
	"encoding/binary"
	"encoding/json"
	"log"
	"os"

	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

func main() {
	out := json.NewEncoder(os.Stdout)
	print := func(value any) {
		if err := out.Encode(value); err != nil {
			log.Fatal(err)
		}
	}
	if len(os.Args) == 1 {
		print(sklearn.Counterparts())
	}
	for _, path := range os.Args[1:] {
		records, err := os.ReadFile(path)
		if err != nil {
			log.Fatal(err)
		}
		var replay sklearn.Replay
		for len(records) > 0 {
			end := 4 + binary.LittleEndian.Uint32(records)
			print(struct {
				File string
				sklearn.Opinion
			}{path, replay.Check(records[4:end])})
			records = records[end:]
		}
	}
}
