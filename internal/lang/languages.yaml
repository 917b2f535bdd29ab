# The built-in languages. docs/languages.md explains each key and how to override one.

- id: go
  name: Go
  extensions: [.go]
  source: main.go
  puzzles: true
  install: install Go 1.26 or later, and put it on the PATH
  home: GOTOOLCHAIN=local go env GOROOT || /usr/local/go/bin/go env GOROOT
  version: $HOME_DIR/bin/go env GOVERSION
  flags: go build, standard library only, no cgo
  env: [GOTOOLCHAIN=local, CGO_ENABLED=0, GOCACHE=/tmp/cache]
  # Compiles the standard library once. The compiler is not told of its internal packages, which
  # go build would refuse too.
  prepare: |
    export GOROOT=$HOME_DIR GOGC=300 GOMAXPROCS=4
    $GOROOT/bin/go list -trimpath -gcflags=all=-dwarf=false -export \
      -f '{{if .Export}}{{.ImportPath}} {{.Export}}{{end}}' std > /tmp/packages
    n=0
    while read -r package archive; do
      n=$((n + 1))
      ln "$archive" $OUT/$n.a
      echo "packagefile $package=$PREPARED/$n.a"
    done < /tmp/packages > $OUT/link.cfg
    grep -Ev '[ /](internal|vendor)[/=]' $OUT/link.cfg > $OUT/compile.cfg
  compile: |
    export GOROOT=$HOME_DIR GOGC=400
    $GOROOT/pkg/tool/linux_*/compile -p main -complete -dwarf=false -pack -importcfg $PREPARED/compile.cfg -o /tmp/main.a $SOURCES
    exec $GOROOT/pkg/tool/linux_*/link -s -w -importcfg $PREPARED/link.cfg -o $OUT/main /tmp/main.a
  run: [/program/main]
  # Without it, garbage alone could double a program's memory.
  run_env: ["GOMEMLIMIT={{percent 85 .MemoryMB}}MiB"]
  out_of_memory: ["runtime: out of memory", "runtime: cannot allocate memory", "goroutine stack exceeds"]
  self_test: |
    package main

    import "fmt"

    func main() {
    	var a, b int
    	fmt.Scan(&a, &b)
    	fmt.Println(a + b)
    }

- id: c
  name: C
  extensions: [.c]
  source: main.c
  install: sudo apt-get install gcc libc6-dev
  home: test -x /usr/bin/gcc && echo /usr/bin
  version: $HOME_DIR/gcc --version
  flags: -std=gnu17 -O2 -DONLINE_JUDGE
  compile: exec $HOME_DIR/gcc $FLAGS -pipe -fmax-errors=20 -o $OUT/main $SOURCES -lm
  run: [/program/main]
  self_test: |
    #include <stdio.h>
    int main(void) {
        int a, b;
        if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    }

- id: cpp
  name: C++
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  source: main.cpp
  also_compiles: [.s]
  puzzles: true
  install: sudo apt-get install g++
  home: test -x /usr/bin/g++ && echo /usr/bin
  version: $HOME_DIR/g++ --version
  flags: -std=gnu++20 -O2 -DONLINE_JUDGE
  support: [precompile.h]
  # The precompiled header is only ever found by the program's own #include. Where g++ cannot use
  # it, the plain header beside it passes on to the real one.
  prepare: |
    mkdir $OUT/bits
    echo '#include_next <bits/stdc++.h>' > $OUT/bits/stdc++.h
    precompile="$HOME_DIR/g++ $FLAGS -x c++-header -o $OUT/bits/stdc++.h.gch"
    $precompile precompile.h || head -n 2 precompile.h | $precompile -
    if command -v ld.gold > /dev/null; then echo -fuse-ld=gold; fi > $OUT/linker
  compile: exec $HOME_DIR/g++ $FLAGS -pipe -fmax-errors=20 -isystem $PREPARED @$PREPARED/linker -o $OUT/main $SOURCES
  run: [/program/main]
  out_of_memory: ["std::bad_alloc"]
  self_test: |
    #include <bits/stdc++.h>
    int main() {
        int a, b;
        std::cin >> a >> b;
        std::cout << a + b << '\n';
    }

- id: java
  name: Java
  extensions: [.java]
  source: Main.java
  driver_entry: Main
  puzzles: true
  install: sudo apt-get install default-jdk-headless
  home: javac=$(command -v javac) && dirname "$(dirname "$(readlink -f "$javac")")"
  mounts: [/etc/java*]
  version: $HOME_DIR/bin/java -Xshare:auto -XX:+UseSerialGC -Xmx32m -version
  flags: -XX:+UseSerialGC -DONLINE_JUDGE=true, heap and stack as large as the memory limit
  support: [Compile.java, Warm.java]
  # Two archives of classes that are already parsed: one for the compiler, one for what programs
  # commonly use. They hold JDK classes only, so they do not depend on a class path.
  prepare: |
    java="$HOME_DIR/bin/java -XX:+UseSerialGC -XX:-UsePerfData -Xmx256m"
    $HOME_DIR/bin/javac -XDstringConcat=inline -d $OUT Compile.java
    mkdir /tmp/warm
    $java -XX:DumpLoadedClassList=/tmp/compile.list -cp $OUT Compile /tmp/warm "" Warm.java
    echo 1 2 | $java -XX:DumpLoadedClassList=/tmp/run.list -cp /tmp/warm Warm
    for use in compile run; do
      $java -Xshare:dump -XX:SharedClassListFile=/tmp/$use.list -XX:SharedArchiveFile=$OUT/$use.jsa
    done
  compile: |
    exec $HOME_DIR/bin/java -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xlog:disable -Xss64m -Xmn64m -Xmx768m \
      -XX:SharedArchiveFile=$PREPARED/compile.jsa -cp $PREPARED Compile $OUT "$ENTRY" $SOURCES
  # The old generation alone is as large as the limit, so that one array can fill it.
  run: ["{{.Home}}/bin/java", -XX:+UseSerialGC, -XX:-UsePerfData, "-Xlog:disable", "-XX:SharedArchiveFile={{.Prepared}}/run.jsa",
        -Xmn32m, "-Xms{{add 34 .MemoryMB}}m", "-Xmx{{add 34 .MemoryMB}}m", "-Xss{{min 1024 .MemoryMB}}m",
        -DONLINE_JUDGE=true, -cp, /program, "@/program/main-class"]
  extra_memory_mb: 96
  out_of_memory: [java.lang.OutOfMemoryError, java.lang.StackOverflowError]
  crashed: [Exception in thread]
  self_test: |
    public class Sum {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }

- id: csharp
  name: C#
  extensions: [.cs]
  source: Main.cs
  puzzles: true
  install: sudo apt-get install mono-mcs libmono-system-numerics4.0-cil
  home: test -x /usr/bin/mcs && echo /usr/bin
  mounts: [/etc/mono]
  version: $HOME_DIR/mono --version
  flags: -optimize+ -unsafe -langversion:7.2 -define:ONLINE_JUDGE -r:System.Numerics
  env: [MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace]
  compile: exec $HOME_DIR/mcs $FLAGS -codepage:utf8 -out:$OUT/main.exe ${ENTRY:+-main:$ENTRY} $SOURCES
  run: ["{{.Home}}/mono", /program/main.exe]
  run_env: ["MONO_GC_PARAMS=soft-heap-limit={{percent 75 .MemoryMB}}m"]
  out_of_memory: [System.OutOfMemoryException]
  self_test: |
    using System;
    using System.Linq;
    class Sum {
        static void Main() {
            Console.WriteLine(Console.ReadLine().Split().Sum(int.Parse));
        }
    }

- id: python
  name: Python
  extensions: [.py, .py3]
  source: main.py
  starts_in_file: true
  puzzles: true
  install: sudo apt-get install python3
  # Not the first on the PATH, which may be a version manager's slow shim in a private home.
  home: test -x /usr/bin/python3 && echo /usr/bin
  version: $HOME_DIR/python3 --version
  flags: CPython, no limit on recursion depth or on the digits of an integer
  support: [compile.py, sitecustomize.py]
  prepare: |
    cp compile.py sitecustomize.py $OUT
    $HOME_DIR/python3 -m compileall -q --invalidation-mode unchecked-hash $OUT/sitecustomize.py
  compile: exec $HOME_DIR/python3 -I -S $PREPARED/compile.py $OUT $SOURCES
  run: ["{{.Home}}/python3", -s, "/program/{{.Entry}}c"]
  # A fixed hash seed gives sets one order, and so a program one verdict.
  run_env: ["PYTHONPATH={{.Prepared}}", PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0]
  out_of_memory: [MemoryError]
  crashed: [Exception in thread]
  self_test: |
    print(sum(map(int, input().split())))

- id: javascript
  name: JavaScript
  extensions: [.js, .mjs, .cjs]
  source: main.js
  starts_in_file: true
  puzzles: true
  install: sudo apt-get install nodejs
  home: if test -x /usr/bin/node; then echo /usr/bin/node; else node -p process.execPath; fi
  version: $HOME_DIR --version
  flags: Node.js, CommonJS or an ES module, heap and stack as large as the memory limit
  env: [OPENSSL_CONF=/dev/null]
  compile: |
    cp -R . $OUT
    cd $OUT
    main=main.js
    test -e $main || main=$ENTRY
    echo '{"type": "commonjs"}' > package.json
    $HOME_DIR --check $main 2> /tmp/log && exit
    grep -Eq "import statement|token 'export'|import.meta|await is only valid" /tmp/log || { cat /tmp/log; exit 1; }
    echo '{"type": "module"}' > package.json
    exec $HOME_DIR --check $main
  run: ["{{.Home}}", "--max-old-space-size={{.MemoryMB}}", "--stack-size={{mul 1000 (min 2000 .MemoryMB)}}", "/program/{{.Entry}}"]
  extra_memory_mb: 48
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed, Maximum call stack size exceeded]
  self_test: |
    const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
    console.log(a + b);

- id: rust
  name: Rust
  extensions: [.rs]
  source: main.rs
  starts_in_file: true
  install: sudo apt-get install rustc
  home: rustc --print sysroot || ~/.cargo/bin/rustc --print sysroot
  version: $HOME_DIR/bin/rustc --version
  flags: --edition 2021 -O --cfg ONLINE_JUDGE
  compile: exec $HOME_DIR/bin/rustc $FLAGS -A warnings -C codegen-units=1 -C strip=debuginfo -o $OUT/main ${ENTRY:-main.rs}
  run: [/program/main]
  out_of_memory: [memory allocation of]
  self_test: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
    }
