// The worker for gnark-crypto. It speaks the protocol that worker.py describes.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

const pairs, batch = 20, 64

// An entrant holds the pairs of one curve, and the last value that it computed in GT.
type entrant struct {
	load   func(k int, pair []byte)
	work   map[string]func(k int)
	result func() []byte
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// bestTime lets the pairs take turns from `first` on, and collects garbage outside the timed calls.
func bestTime(run func(int), first, calls int) time.Duration {
	runtime.GC()
	best := time.Duration(math.MaxInt64)
	for call := range calls {
		start := time.Now()
		run((first + call) % pairs)
		best = min(best, time.Since(start))
	}
	return best
}

func main() {
	log.SetFlags(0)
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	if len(os.Args) != 2 || curves[os.Args[1]] == nil {
		log.Fatal("expected the name of a curve that gnark-crypto has")
	}
	gnark := curves[os.Args[1]]()
	gnark.work["batch"] = func(k int) {
		for i := range batch {
			gnark.work["pairing"]((k + i) % pairs)
		}
	}

	input := bufio.NewReader(os.Stdin)
	for k := range pairs {
		var pair []byte
		_, err := fmt.Fscanf(input, "%x\n", &pair)
		must(err)
		gnark.load(k, pair)
		gnark.work["miller_loop"](k)
	}
	fmt.Println(path())

	turn := 0
	for {
		var request, name string
		var number int
		if _, err := fmt.Fscanln(input, &request, &name, &number); err != nil {
			return
		}
		run := gnark.work[name]
		switch {
		case run == nil:
			log.Fatal("unknown work")
		case request == "value":
			run(number % pairs)
			fmt.Printf("%x\n", gnark.result())
		case request == "time":
			fmt.Println(bestTime(run, turn, number).Nanoseconds())
			turn += number
		default:
			log.Fatal("unknown request")
		}
	}
}
