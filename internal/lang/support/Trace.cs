using System;
using System.Collections.Generic;
using System.IO;
using Mono.Cecil;
using Mono.Cecil.Cil;

// Given WATCH, an assembly and a file to write, puts calls to QuarryProbe into the assembly.
class Trace {
    // A comparison of sequences takes two sites, and a search among items takes two for each of several.
    const int SitesPerProbe = 16;
    const int MaxCases = 8;

    static ModuleDefinition module;
    static TypeReference probeType;
    static int sites;

    readonly MethodDefinition method;
    readonly List<Instruction> added = new List<Instruction>();

    Trace(MethodDefinition method) {
        this.method = method;
    }

    static void Main(string[] args) {
        module = ModuleDefinition.ReadModule(args[1], new ReaderParameters {AssemblyResolver = new Resolver()});
        var probes = new AssemblyNameReference("probe", new Version(0, 0, 0, 0));
        module.AssemblyReferences.Add(probes);
        probeType = new TypeReference("", "QuarryProbe", module, probes);
        SourceLines lines = args[0] == "lines" ? new SourceLines(module, args[1]) : null;
        foreach (TypeDefinition type in module.GetTypes()) {
            foreach (MethodDefinition method in type.Methods) {
                if (!method.HasBody) continue;
                var trace = new Trace(method);
                if (type.FullName.StartsWith("Quarry.", StringComparison.Ordinal)) trace.HookHarness();
                else if (lines != null) trace.WatchLines(lines.Of(method));
                else trace.WatchComparisons();
                trace.LengthenJumps();
            }
        }
        module.Write(args[2]);
    }

    // Cecil reads another assembly only to learn the type behind an enum's constant.
    class Resolver : DefaultAssemblyResolver {
        public Resolver() {
            AddSearchDirectory(Path.GetDirectoryName(typeof(object).Assembly.Location));
        }
    }

    void HookHarness() {
        if (method.Name != "Send") return;
        added.Add(Instruction.Create(OpCodes.Call, new MethodReference("Report", module.TypeSystem.Void, probeType)));
        InsertBefore(method.Body.Instructions[0]);
    }

    // Marks the start of each statement. The lines are by offset.
    void WatchLines(Dictionary<int, int> lines) {
        foreach (Instruction instruction in method.Body.Instructions.ToArray()) {
            int line;
            if (instruction.OpCode.Code == Code.Nop || !lines.TryGetValue(instruction.Offset, out line)) continue;
            added.Add(Instruction.Create(OpCodes.Ldc_I4, line));
            AddProbe("Line", module.TypeSystem.Int32);
            InsertBefore(instruction);
        }
    }

    // It goes backwards, so that the instructions which tell an operand's type are as they were compiled.
    void WatchComparisons() {
        Instruction[] code = method.Body.Instructions.ToArray();
        for (int i = code.Length - 1; i > 0; i--) {
            Instruction instruction = code[i];
            string name = instruction.OpCode.Name.Split('.')[0];
            switch (name) {
            case "beq": case "bne": case "blt": case "ble": case "bgt": case "bge": case "ceq": case "clt": case "cgt":
                CompareTopTwo(NumberLeftBy(code[i - 1]));
                break;
            case "brtrue": case "brfalse":
                if (NumberLeftBy(code[i - 1]) != null) CompareTopWith(0);
                break;
            case "switch":
                for (int k = 0; k < ((Instruction[]) instruction.Operand).Length && k < MaxCases; k++) CompareTopWith(k);
                break;
            case "call": case "callvirt":
                if (code[i - 1].OpCode.OpCodeType != OpCodeType.Prefix) WatchCall((MethodReference) instruction.Operand);
                break;
            }
            InsertBefore(instruction);
        }
    }

    void CompareTopWith(long constant) {
        Add(OpCodes.Dup);
        Add(OpCodes.Conv_I8);
        added.Add(Instruction.Create(OpCodes.Ldc_I8, constant));
        AddProbe("Longs", module.TypeSystem.Int64, module.TypeSystem.Int64);
    }

    void CompareTopTwo(TypeReference type) {
        if (type == null) return;
        bool isReal = type == module.TypeSystem.Double;
        Instruction widen = Instruction.Create(isReal ? OpCodes.Conv_R8 : OpCodes.Conv_I8);
        TypeReference wide = isReal ? type : module.TypeSystem.Int64;
        ProbeTopTwo(isReal ? "Doubles" : "Longs", wide, type, widen, Instruction.Create(widen.OpCode));
    }

    // Hands a probe copies of the two values on top of the stack, each after its conversion.
    void ProbeTopTwo(string name, TypeReference parameter, TypeReference top, Instruction first, Instruction second) {
        var kept = new VariableDefinition(top);
        method.Body.Variables.Add(kept);
        added.Add(Instruction.Create(OpCodes.Stloc, kept));
        Add(OpCodes.Dup);
        added.Add(first);
        added.Add(Instruction.Create(OpCodes.Ldloc, kept));
        added.Add(second);
        AddProbe(name, parameter, parameter);
        added.Add(Instruction.Create(OpCodes.Ldloc, kept));
    }

    // Watches a method of the library that compares an object with a second value.
    void WatchCall(MethodReference call) {
        string probe = ProbeFor(call.Name);
        int count = call.Parameters.Count;
        if (probe == null || count + (call.HasThis ? 1 : 0) != 2 || call.DeclaringType.Scope == module) return;
        TypeReference first = call.HasThis ? call.DeclaringType : TypeIn(call, call.Parameters[0].ParameterType);
        TypeReference second = TypeIn(call, call.Parameters[count - 1].ParameterType);
        if (first.IsValueType || first.IsPrimitive || first.IsGenericParameter) return;
        Instruction box = Instruction.Create(OpCodes.Nop);
        if (second.IsPrimitive) box = Instruction.Create(OpCodes.Box, second);
        else if (second.IsValueType || second.IsGenericParameter || second.IsByReference) return;
        else second = module.TypeSystem.Object;
        ProbeTopTwo(probe, module.TypeSystem.Object, second, Instruction.Create(OpCodes.Nop), box);
    }

    static string ProbeFor(string libraryMethod) {
        switch (libraryMethod) {
        case "op_Equality": case "op_Inequality": case "Equals": case "SequenceEqual": return "Objects";
        case "StartsWith": case "Contains": return "Search";
        case "EndsWith": return "Ending";
        }
        return null;
    }

    // Returns the number type that an instruction leaves on the stack, or null if it is none or not known.
    TypeReference NumberLeftBy(Instruction instruction) {
        string[] words = instruction.OpCode.Name.Split('.');
        switch (words[0]) {
        case "add": case "sub": case "mul": case "div": case "rem": case "and": case "or": case "xor":
        case "neg": case "not": case "dup":
            return NumberLeftBy(instruction.Previous);
        case "shl": case "shr":
            bool byConstant = instruction.Previous.OpCode.Name.StartsWith("ldc", StringComparison.Ordinal);
            return byConstant ? NumberLeftBy(instruction.Previous.Previous) : null;
        case "ldc": case "conv": case "ldelem": case "ldind":
            return words.Length > 1 ? NumberNamed(words[words[1] == "ovf" ? 2 : 1]) : null;
        case "ldloc": case "stloc":
            var variable = instruction.Operand as VariableDefinition ?? method.Body.Variables[int.Parse(words[1])];
            return NumberOf(variable.VariableType);
        case "ldarg":
            var parameter = instruction.Operand as ParameterDefinition;
            int index = parameter?.Index ?? int.Parse(words[1]) - (method.HasThis ? 1 : 0);
            return index < 0 ? null : NumberOf(method.Parameters[index].ParameterType);
        case "ldfld": case "ldsfld":
            var field = (FieldReference) instruction.Operand;
            return NumberOf(TypeIn(field, field.FieldType));
        case "call": case "callvirt":
            var call = (MethodReference) instruction.Operand;
            return NumberOf(TypeIn(call, call.ReturnType));
        }
        return null;
    }

    static TypeReference NumberNamed(string suffix) {
        switch (suffix) {
        case "i1": case "i2": case "i4": case "u2": case "u4": return module.TypeSystem.Int32;
        case "i8": case "u8": return module.TypeSystem.Int64;
        case "r8": return module.TypeSystem.Double;
        }
        return null;
    }

    static TypeReference NumberOf(TypeReference type) {
        switch (type.MetadataType) {
        case MetadataType.Char: case MetadataType.Int32: case MetadataType.UInt32: return module.TypeSystem.Int32;
        case MetadataType.Int64: case MetadataType.UInt64: return module.TypeSystem.Int64;
        case MetadataType.Double: return module.TypeSystem.Double;
        }
        return null;
    }

    // Puts a generic member's argument in the place of its parameter.
    static TypeReference TypeIn(MemberReference member, TypeReference type) {
        var parameter = type as GenericParameter;
        if (parameter == null) return type;
        var instance = (parameter.Type == GenericParameterType.Method ? member : member.DeclaringType) as IGenericInstance;
        return instance == null ? type : instance.GenericArguments[parameter.Position];
    }

    void Add(OpCode code) => added.Add(Instruction.Create(code));

    // Adds a call that has a new site as its last argument.
    void AddProbe(string name, params TypeReference[] parameters) {
        var probe = new MethodReference(name, module.TypeSystem.Void, probeType);
        foreach (TypeReference type in parameters) probe.Parameters.Add(new ParameterDefinition(type));
        probe.Parameters.Add(new ParameterDefinition(module.TypeSystem.Int32));
        sites += SitesPerProbe;
        added.Add(Instruction.Create(OpCodes.Ldc_I4, sites));
        added.Add(Instruction.Create(OpCodes.Call, probe));
    }

    // The instruction itself becomes the first that is added, so that jumps to it still arrive before them.
    void InsertBefore(Instruction instruction) {
        if (added.Count == 0) return;
        Instruction moved = Instruction.Create(OpCodes.Nop);
        moved.OpCode = instruction.OpCode;
        moved.Operand = instruction.Operand;
        added.Add(moved);
        instruction.OpCode = added[0].OpCode;
        instruction.Operand = added[0].Operand;
        int at = method.Body.Instructions.IndexOf(instruction);
        for (int i = 1; i < added.Count; i++) method.Body.Instructions.Insert(at + i, added[i]);
        added.Clear();
    }

    // A short jump may not reach over what has been added.
    void LengthenJumps() {
        foreach (Instruction instruction in method.Body.Instructions) {
            if (instruction.OpCode.OperandType != OperandType.ShortInlineBrTarget) continue;
            string name = instruction.OpCode.Code.ToString();
            instruction.OpCode = (OpCode) typeof(OpCodes).GetField(name.Substring(0, name.Length - 2)).GetValue(null);
        }
    }
}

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
