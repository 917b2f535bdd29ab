using System;
using System.Collections.Generic;
using System.IO;
using Mono.Cecil;
using Mono.Cecil.Cil;

// Given WATCH, an assembly and a file to write, puts calls to QuarryProbe into the assembly.
partial class Trace {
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
                int cases = ((Instruction[]) instruction.Operand).Length;
                for (int k = 0; k < cases && k < MaxCases; k++) CompareTopWith(k);
                break;
            case "call": case "callvirt":
                bool hasPrefix = code[i - 1].OpCode.OpCodeType == OpCodeType.Prefix;
                if (!hasPrefix) WatchCall((MethodReference) instruction.Operand);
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

    void WatchCall(MethodReference call) {
        if (call.DeclaringType.FullName == "System.Math" && (call.Name == "Min" || call.Name == "Max")) {
            CompareTopTwo(NumberOf(call.ReturnType));
        } else if (call.Name == "TryGetValue" && call.DeclaringType.Name == "Dictionary`2") {
            WatchLookUp((GenericInstanceType) call.DeclaringType);
        } else {
            WatchPair(call);
        }
    }

    // The place for the value lies on top of the table and the key.
    void WatchLookUp(GenericInstanceType table) {
        var place = new VariableDefinition(new ByReferenceType(table.GenericArguments[1]));
        TypeReference key = table.GenericArguments[0];
        method.Body.Variables.Add(place);
        added.Add(Instruction.Create(OpCodes.Stloc, place));
        Instruction box = Instruction.Create(OpCodes.Box, key);
        ProbeTopTwo("Search", module.TypeSystem.Object, key, Instruction.Create(OpCodes.Nop), box);
        added.Add(Instruction.Create(OpCodes.Ldloc, place));
    }

    // Watches a method that compares an object with a second value.
    void WatchPair(MethodReference call) {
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
        case "StartsWith": case "Contains": case "ContainsKey": return "Search";
        case "EndsWith": return "Ending";
        }
        return null;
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
