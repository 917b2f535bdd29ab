import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Given WATCH and class files, puts calls to Probe into them. */
public class Trace implements Opcodes {
    /** A comparison of sequences takes two sites, and a search among items takes two for each of several. */
    static final int SITES_PER_PROBE = 16;
    static final int MAX_CASES = 8;
    static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";

    static int sites;

    public static void main(String[] args) throws IOException {
        for (int i = 1; i < args.length; i++) {
            Path file = Path.of(args[i]);
            ClassNode type = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(type, 0);
            for (MethodNode method : type.methods) {
                if (type.name.startsWith("quarry/")) hookHarness(method);
                else if (args[0].equals("lines")) watchLines(method.instructions);
                else watchComparisons(method.instructions);
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    static void hookHarness(MethodNode method) {
        if (method.name.equals("send")) {
            method.instructions.insert(new MethodInsnNode(INVOKESTATIC, "quarry/Probe", "report", "()V", false));
        }
    }

    /** Returns the given instructions, and then a call with a new site as its last argument. */
    static InsnList probe(String name, String descriptor, AbstractInsnNode... before) {
        InsnList code = new InsnList();
        for (AbstractInsnNode instruction : before) code.add(instruction);
        sites += SITES_PER_PROBE;
        code.add(new LdcInsnNode(sites));
        code.add(new MethodInsnNode(INVOKESTATIC, "quarry/Probe", name, descriptor, false));
        return code;
    }

    /** Marks the start of each line, and what follows each jump. */
    static void watchLines(InsnList code) {
        int line = 0;
        boolean startsBlock = false;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof LineNumberNode) {
                line = ((LineNumberNode) instruction).line;
                startsBlock = true;
            }
            if (instruction.getOpcode() < 0) continue;
            if (startsBlock) {
                InsnList mark = probe("line", "(II)V", new LdcInsnNode(line));
                // A frame names a new object by the label that stands just before its NEW.
                if (instruction.getOpcode() == NEW) code.insert(instruction, mark);
                else code.insertBefore(instruction, mark);
            }
            startsBlock = instruction instanceof JumpInsnNode;
        }
    }

    static void watchComparisons(InsnList code) {
        for (AbstractInsnNode instruction : code.toArray()) {
            int opcode = opcodeLike(instruction);
            if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
                code.insertBefore(instruction, probe("ints", "(III)V", new InsnNode(DUP2)));
            } else if (opcode >= IFEQ && opcode <= IFLE && !givesNoNumber(instruction.getPrevious())) {
                code.insertBefore(instruction, compareTopWith(0));
            } else if (opcode == FCMPL || opcode == FCMPG) {
                code.insertBefore(instruction, probe("floats", "(FFI)V", new InsnNode(DUP2)));
            } else if (opcode == LCMP) {
                code.insertBefore(instruction, probeWide("longs", "(JJI)J"));
            } else if (opcode == DCMPL || opcode == DCMPG) {
                code.insertBefore(instruction, probeWide("doubles", "(DDI)D"));
            } else if (instruction instanceof LookupSwitchInsnNode) {
                List<Integer> keys = ((LookupSwitchInsnNode) instruction).keys;
                for (int key : keys.subList(0, Math.min(keys.size(), MAX_CASES))) {
                    code.insertBefore(instruction, compareTopWith(key));
                }
            } else if (instruction instanceof TableSwitchInsnNode) {
                TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
                for (int i = 0; i <= table.max - table.min && i < MAX_CASES; i++) {
                    code.insertBefore(instruction, compareTopWith(table.min + i));
                }
            } else if (instruction instanceof MethodInsnNode && isGetOrDefault((MethodInsnNode) instruction)) {
                code.insertBefore(instruction, probeBeneathTop());
            } else if (instruction instanceof MethodInsnNode) {
                String name = probeFor((MethodInsnNode) instruction);
                if (name != null) code.insertBefore(instruction, probe(name, TWO_OBJECTS, new InsnNode(DUP2)));
            }
        }
    }

    /** Math.min and Math.max count as the instruction that compares their operands. */
    static int opcodeLike(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            if (call.owner.equals("java/lang/Math") && (call.name.equals("min") || call.name.equals("max"))) {
                switch (call.desc) {
                    case "(II)I": return IF_ICMPLT;
                    case "(JJ)J": return LCMP;
                    case "(DD)D": return DCMPL;
                    default: break;
                }
            }
        }
        return instruction.getOpcode();
    }

    static boolean isGetOrDefault(MethodInsnNode call) {
        return call.owner.startsWith("java/util/") && call.name.equals("getOrDefault");
    }

    /** The top value goes beneath the two that are probed, and then they go beneath it again. */
    static InsnList probeBeneathTop() {
        InsnList code = probe("search", TWO_OBJECTS, new InsnNode(DUP_X2), new InsnNode(POP), new InsnNode(DUP2));
        code.add(new InsnNode(DUP2_X1));
        code.add(new InsnNode(POP2));
        return code;
    }

    static InsnList compareTopWith(int constant) {
        return probe("ints", "(III)V", new InsnNode(DUP), new LdcInsnNode(constant));
    }

    /** No instruction copies two wide values, so b goes beneath a, the probe gives a back, and they swap. */
    static InsnList probeWide(String name, String descriptor) {
        InsnList code = probe(name, descriptor, new InsnNode(DUP2_X2));
        code.add(new InsnNode(DUP2_X2));
        code.add(new InsnNode(POP2));
        return code;
    }

    /** Reports whether an instruction leaves a boolean, or the sign of a comparison. */
    static boolean givesNoNumber(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        return opcode >= LCMP && opcode <= DCMPG || opcode == INSTANCEOF
                || instruction instanceof MethodInsnNode && ((MethodInsnNode) instruction).desc.endsWith(")Z");
    }

    /** Names the probe for a method of the library that compares two objects, or returns null. */
    static String probeFor(MethodInsnNode call) {
        String object = "\\[*(L[^;]+;|\\[.)";
        String parameters = call.getOpcode() == INVOKESTATIC ? object + object : object;
        if (!call.owner.startsWith("java/")) return null;
        String name;
        switch (call.name) {
            case "equals": case "contentEquals": case "compareTo": name = "objects"; break;
            case "startsWith": case "contains": case "containsKey": case "get": name = "search"; break;
            case "endsWith": name = "ending"; break;
            default: return null;
        }
        return call.desc.matches("\\(" + parameters + "\\).+") ? name : null;
    }
}
