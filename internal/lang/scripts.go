package lang

// Scripts is the toolchain of a program that brings shell scripts: build, which may be absent, and
// run. They have only the system's own compilers.
func Scripts(id string) *Toolchain {
	shell := &Language{
		ID:      id,
		Name:    "shell",
		Version: "echo sh",
		Compile: `cp -R . $OUT; cd $OUT; if test -e build; then ./build; fi; ` +
			`test -e run || { echo "there is no file run"; exit 1; }`,
		Run: []string{"/bin/sh", "-c", `exec /program/run "$@"`, "run"},
	}
	t := &Toolchain{Language: shell, Key: id, banner: "sh", caches: &Caches{}}
	t.seal = t.fingerprint()
	return t
}
