using System.Collections.Generic;
using Mono.Cecil;
using Mono.Cecil.Cil;

// Reads where statements start, from the symbols that the compiler wrote beside an assembly.
class SourceLines {
#if DOTNET
    public SourceLines(ModuleDefinition module, string assembly) {
        module.ReadSymbols(new PortablePdbReaderProvider().GetSymbolReader(module, assembly));
    }

    public Dictionary<int, int> Of(MethodDefinition method) {
        var lines = new Dictionary<int, int>();
        foreach (SequencePoint point in method.DebugInformation.SequencePoints) {
            if (!point.IsHidden) lines[point.Offset] = point.StartLine;
        }
        return lines;
    }
#else
    readonly Mono.CompilerServices.SymbolWriter.MonoSymbolFile symbols;

    public SourceLines(ModuleDefinition module, string assembly) {
        symbols = Mono.CompilerServices.SymbolWriter.MonoSymbolFile.ReadSymbolFile(assembly + ".mdb");
    }

    public Dictionary<int, int> Of(MethodDefinition method) {
        var lines = new Dictionary<int, int>();
        var entry = symbols.GetMethodByToken(method.MetadataToken.ToInt32());
        if (entry == null) return lines;
        foreach (var point in entry.GetLineNumberTable().LineNumbers) {
            if (!point.IsHidden) lines[point.Offset] = point.Row;
        }
        return lines;
    }
#endif
}
