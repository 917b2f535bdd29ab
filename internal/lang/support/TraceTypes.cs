using System;
using Mono.Cecil;
using Mono.Cecil.Cil;

// An instruction that compares does not say what its operands are, so that is read from the one before it.
partial class Trace {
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
        MemberReference owner = parameter.Type == GenericParameterType.Method ? member : member.DeclaringType;
        var instance = owner as IGenericInstance;
        return instance == null ? type : instance.GenericArguments[parameter.Position];
    }
}
