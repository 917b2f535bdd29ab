advice.reads_into_pointer: "C++20 不再支持 cin >> s + 1 这样向指针读入字符串。请改选 C++17（cpp17）语言，或直接读入数组本身。"
advice.void_main: "使用 void main 时，程序的退出状态是不确定的，而非 0 的状态都算运行错误。请写成 int main，并 return 0。"
advice.wrote_file: "程序没有任何输出，而是写入了文件 {file}。本题使用标准输入输出，请删除 freopen 或其他打开该文件的代码。"
advice.byte_order_mark: "输出以字节序标记（BOM）开头，它看不见，却会参与比较。在 C# 中，请不要给 StreamWriter 指定编码，或改用 new UTF8Encoding(false)。"
