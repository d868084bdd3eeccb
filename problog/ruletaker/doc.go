// Package ruletaker answers and generates questions about theories: facts, and
// rules that hold with a probability, in English.
//
// [Parse] reads a context, and [Theory.Solve] gives the exact probability and
// the proof of every fact. A [Labeller] does both for the rows of a data set, or
// for one question. [Generate] and [Write] make new data.
//
// The packages under this one each do one job. Package theory holds what the
// others share, english reads and writes it, proof solves it, generate invents
// it, and audit checks the labels that a data set came with.
package ruletaker
