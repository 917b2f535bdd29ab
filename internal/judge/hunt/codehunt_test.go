package hunt_test

import (
	"strings"
	"testing"

	"quarry/internal/result"
)

func TestJavaWrittenForCodeHuntWorksUnchanged(t *testing.T) {
	t.Parallel()
	slot := newSlot(t)
	even := newGame(t, slot, "returns: bool, params: [{name: k, type: int, range: [-500, 500]}]",
		"func Puzzle(k int) bool { return k%2 == 0 }")
	even.play(result.Accepted, "java", `import java.*;
		public static class Program {
			static class Rule { static boolean holds(int k) { return k % 2 == 0; } }
			public static Boolean Puzzle(int k) { return Rule.holds(k); }
			public static Boolean Puzzle(Integer k) { return false; }
		}`)
	even.play(result.WrongAnswer, "java", "class Program { static Boolean Puzzle(Integer k) { return null; } }")
	even.play(result.CompileError, "java", "class Program { static Boolean Puzzle(Long k) { return k % 2 == 0; } }")
	log := even.play(result.CompileError, "java", "public static class Program {\n\n  boolean b = 1;\n}").CompileLog
	if !strings.HasPrefix(log, "Main.java:3:") || strings.Contains(log, "modifier") {
		t.Errorf("want only an error on line 3, got %s", log)
	}

	boxes := newGame(t, slot, `returns: "long[][]", params: [{name: a, type: "long[][]", length: [0, 2], inner_length: [0, 2]}, `+
		`{name: b, type: "bool[]", length: [1, 1]}, {name: c, type: char}, {name: d, type: double}, {name: e, type: "int[]", length: [1, 1]}]`,
		"func Puzzle(a [][]int64, b []bool, c rune, d float64, e []int) [][]int64 {"+
			" if b[0] { return [][]int64{{int64(c), int64(d), int64(e[0])}} }; return a }")
	boxes.play(result.Accepted, "java", `public class Program {
		public static Long[][] Puzzle(Long[][] a, Boolean[] b, Character c, Double d, Integer[] e) {
			return b[0] ? new Long[][] {{(long) c, d.longValue(), (long) e[0]}} : a;
		}
	}`)
}
