#!/bin/sh
# Stands in for the assembler. g++ has put a probe at every comparison and block, the library's too, and
# comments that name their source lines. This keeps the probes that $WATCH wants, for probe.cpp to answer.
case " $* " in *.s\ *) exec /usr/bin/as "$@" ;; esac
awk '
	/^[A-Za-z_][^ \t]*:/ { is_watched = $0 ~ /^_ZSteq|_Iter_equals_val|^_ZNSt7__equal|^_ZNKSt4less|^_ZSt3m(in|ax)I/ }
	$1 ~ /^(#|\/\/)$/ && $2 ~ /:[0-9]+:$/ {
		split($2, place, ":")
		is_own = place[1] == "main.cpp"
		line = place[2]
	}
	$1 != "call" && $1 != "bl" { print; next }
	$2 ~ /^__sanitizer_cov_trace_pc/ {
		if (!is_own) next
		print
		# The probe finds its line by its return address.
		if (ENVIRON["WATCH"] == "lines") print "8: .pushsection quarry_lines, \"a\"; .long 8b - ., " line "; .popsection"
		next
	}
	$2 ~ /^__sanitizer_cov_trace_/ {
		if (ENVIRON["WATCH"] == "lines") next
		if (is_own) print
		else if (is_watched && sub(/__sanitizer_cov_trace_cmp/, "quarry_library_cmp")) print
		next
	}
	ENVIRON["WATCH"] != "lines" && (is_own || is_watched) {
		if ($2 ~ /^(memcmp|strcmp)(@|$)/) $2 = "quarry_" $2
		if ($2 ~ /^_ZNSt11char_traitsIcE7compareE/) $2 = "quarry_memcmp"
		if ($2 ~ /^_ZNKSt7__cxx1112basic_stringIc.*7compareEPKc(@|$)/) $2 = "quarry_string_compare"
		if ($2 ~ /^_ZSt8__memcmpIii/) $2 = "quarry_compare_ints"
	}
	{ print }
' | /usr/bin/as "$@"
