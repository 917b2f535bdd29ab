advice.reads_into_pointer: "C++20 no longer reads a word into a pointer, as in cin >> s + 1. Choose the language C++17 (cpp17), or read into the array itself."
advice.void_main: "With void main a program ends with an arbitrary status, and any but 0 is a runtime error. Write int main, and return 0."
advice.wrote_file: "The program printed nothing, and wrote the file {file}. This problem uses standard input and output, so remove freopen or whatever else opens the file."
advice.byte_order_mark: "The output begins with a byte-order mark, which cannot be seen but is compared. In C#, give StreamWriter no encoding, or new UTF8Encoding(false)."
