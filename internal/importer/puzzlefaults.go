package importer

import (
	"strconv"

	"quarry/internal/base/i18n"
)

// inDesignersWords puts a fault in a puzzle's bounds, examples or hints as their form does, and not by the keys of
// quarry.yaml. It leaves any other as it is.
func inDesignersWords(fault i18n.Message) i18n.Message {
	code, args := fault.Code()
	switch code {
	case "problem.in_puzzle":
		if inner := inDesignersWords(args["message"]); inner != args["message"] {
			return inner
		}
	case "problem.in_param":
		return i18n.Say("editing.in_param", "name", args["name"], "cause", inDesignersWords(args["cause"]))
	case "problem.in_example":
		index, _ := strconv.Atoi(args["index"].String())
		return i18n.Say("editing.in_example", "number", index+1, "cause", inDesignersWords(args["cause"]))
	case "problem.in_hint":
		index, _ := strconv.Atoi(args["index"].String())
		return i18n.Say("editing.in_hint", "number", index+1, "cause", args["cause"])
	case "problem.empty_range", "problem.empty_lengths":
		return i18n.Say("editing.ends_reversed", "least", args["least"], "most", args["most"])
	case "problem.bad_range_end":
		return i18n.Say("editing.bad_end", "value", args["value"], "least", args["least"], "most", args["most"])
	case "problem.bad_lengths":
		return i18n.Say("editing.bad_lengths", "limit", args["limit"])
	case "puzzle.out_of_bounds":
		return i18n.Say("editing.outside_bounds", "name", args["name"], "bounds", args["bounds"])
	}
	return fault
}
