package reference

import (
	"context"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
)

// Output is an example of what a program might print, for trying the checker on.
type Output struct {
	Source problem.TestSource
	Test   problem.Test
	File   string
	ID     blob.ID
	Role   OutputRole
}

// OutputRole is what an Output is an example of.
type OutputRole int

// The roles.
const (
	ValidOutput   OutputRole = iota + 1 // from data/valid_output
	InvalidOutput                       // from data/invalid_output
	ShownOutput                         // it stands beside a test as a right output
)

// addOutputs reads the examples in data/valid_output and data/invalid_output.
func (b *builder) addOutputs(context.Context) error {
	for _, source := range b.ValidOutputs {
		if err := b.faults.Absorb(b.addOutput(source, ValidOutput)); err != nil {
			return err
		}
	}
	for _, source := range b.InvalidOutputs {
		if err := b.faults.Absorb(b.addOutput(source, InvalidOutput)); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) addOutput(source problem.TestSource, role OutputRole) (err error) {
	output := Output{Source: source, Test: source.Test, File: source.OutputFile, Role: role}
	output.Test.Input, err = b.ingest(source.InputFile)
	if err != nil {
		return err
	}
	output.Test.Answer, err = b.ingest(source.AnswerFile)
	if err != nil {
		return err
	}
	if role == InvalidOutput { // What is wrong with it may be its bytes, so they are kept.
		output.ID, err = CopyFile(b.slot.Data, b.FS, source.OutputFile)
	} else {
		output.ID, err = b.ingest(source.OutputFile)
	}
	if err != nil {
		return err
	}
	b.inputs[source.Name] = output.Test.Input
	b.outputs = append(b.outputs, output)
	return nil
}

// addOwnOutput notes a test's .out, or else the answer that a sample shows as its output.
func (b *builder) addOwnOutput(source problem.TestSource, test problem.Test) (err error) {
	output := Output{Source: source, Test: test, Role: ShownOutput}
	switch {
	case b.IsDialogue():
		return nil
	case source.OutputFile != "":
		output.File = source.OutputFile
		output.ID, err = b.ingest(output.File)
		if err != nil {
			return err
		}
	case test.Sample && source.AnswerFile != "" && source.ShownAnswer == "" && !source.HasDialogue:
		output.File = source.AnswerFile
		output.ID = test.Answer
	default:
		return nil
	}
	b.outputs = append(b.outputs, output)
	return nil
}
