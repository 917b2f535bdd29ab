package chaos

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// children is empty for a process that has gone.
func children(pid int) (pids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // the pattern is well formed
	for _, list := range lists {
		text, _ := os.ReadFile(list) // the thread may have ended
		for field := range strings.FieldsSeq(string(text)) {
			child, _ := strconv.Atoi(field) // the kernel's own numbers
			pids = append(pids, child)
		}
	}
	return pids
}

// programsRun counts those of a worker's containers that have a process besides their init.
func programsRun(worker int) int {
	return len(slices.DeleteFunc(children(worker), func(container int) bool { return len(children(container)) == 0 }))
}

// state is the kernel's letter for a process. One that has gone is given as a zombie.
func state(pid int) string {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "Z"
	}
	return strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))[0]
}

// hasOpen reports whether a process has a file of some folder open.
func hasOpen(pid int, folder string) bool {
	links, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid)) // the pattern is well formed
	return slices.ContainsFunc(links, func(link string) bool {
		path, _ := os.Readlink(link) // it may have been closed
		return strings.HasPrefix(path, folder)
	})
}
