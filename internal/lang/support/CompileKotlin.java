import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;

/**
 * Given Kotlin's home, OUT, ENTRY and sources, runs kotlinc into the folder OUT, and writes the name of
 * the class to run to OUT/main-class. That is ENTRY, unless it is empty.
 */
public class CompileKotlin {
    public static void main(String[] args) throws IOException {
        String home = args[0], out = args[1], entry = args[2];
        // Lambdas as classes save each run the start-up of invokedynamic.
        List<String> options = new ArrayList<>(List.of("-kotlin-home", home, "-d", out, "-no-reflect", "-nowarn",
                "-Xdisable-default-scripting-plugin", "-Xlambdas=class", "-Xsam-conversions=class"));
        options.addAll(List.of(args).subList(3, args.length));
        if (new K2JVMCompiler().exec(System.err, options.toArray(new String[0])) != ExitCode.OK) {
            System.exit(1);
        }
        Optional<String> name = entry.isEmpty() ? findMain(Files.createDirectories(Path.of(out))) : Optional.of(entry);
        if (name.isEmpty()) {
            System.err.println(args[3] + ": error: there is no function main");
            System.exit(1);
        }
        Files.writeString(Path.of(out, "main-class"), name.get());
        System.exit(0);
    }

    /** A main at top level, in a class whose name ends in Kt, wins over one in an object. */
    private static Optional<String> findMain(Path out) throws IOException {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()});
                Stream<Path> files = Files.walk(out)) {
            return files.map(file -> out.relativize(file).toString())
                    .filter(file -> file.endsWith(".class"))
                    .map(file -> file.substring(0, file.length() - ".class".length()).replace('/', '.'))
                    .sorted(Comparator.comparing((String name) -> !name.endsWith("Kt")).thenComparing(name -> name))
                    .filter(name -> hasMain(loader, name))
                    .findFirst();
        }
    }

    private static boolean hasMain(ClassLoader loader, String name) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            return Modifier.isStatic(type.getMethod("main", String[].class).getModifiers());
        } catch (ReflectiveOperationException | LinkageError e) {
            return false;
        }
    }
}
