import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Given OUT, ENTRY and sources, runs javac into the folder OUT, whatever the classes are called, and
 * writes the name of the class to run to OUT/main-class. That is ENTRY, unless it is empty.
 */
public class Compile implements TaskListener {
    private String name;
    private int bestRank;

    public static void main(String[] args) throws IOException {
        String out = args[0], entry = args[1];
        List<JavaFileObject> files = new ArrayList<>();
        for (int i = 2; i < args.length; i++) {
            String source = args[i], text = Files.readString(Path.of(source));
            files.add(new SimpleJavaFileObject(Path.of(source).toUri(), JavaFileObject.Kind.SOURCE) {
                @Override public CharSequence getCharContent(boolean ignoreErrors) { return text; }
                @Override public String getName() { return source; }
                @Override public boolean isNameCompatible(String name, Kind kind) { return !name.endsWith("-info"); }
            });
        }
        // Inline concatenation saves each run the start-up of invokedynamic.
        List<String> options = List.of("-d", out, "-cp", out, "-proc:none", "-Xmaxerrs", "20", "-XDstringConcat=inline");
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, files);
        Compile finder = new Compile();
        task.addTaskListener(finder);
        if (!task.call()) {
            System.exit(1);
        }
        if (finder.name == null && entry.isEmpty()) {
            System.err.println(args[2] + ": error: no class has a method public static void main(String[] args)");
            System.exit(1);
        }
        Files.writeString(Path.of(out, "main-class"), entry.isEmpty() ? finder.name : entry);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
            consider(event.getTypeElement(), event.getTypeElement().getQualifiedName().toString(), false);
        }
    }

    /** Among several main methods, a public top-level class wins, then Main, then the first. */
    private void consider(TypeElement type, String binaryName, boolean nested) {
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (isMain(method)) {
                int rank = nested ? 1
                        : type.getModifiers().contains(Modifier.PUBLIC) ? 4
                        : type.getSimpleName().contentEquals("Main") ? 3 : 2;
                if (rank > bestRank) {
                    bestRank = rank;
                    name = binaryName;
                }
            }
        }
        for (TypeElement inner : ElementFilter.typesIn(type.getEnclosedElements())) {
            consider(inner, binaryName + "$" + inner.getSimpleName(), true);
        }
    }

    private static boolean isMain(ExecutableElement method) {
        if (!method.getSimpleName().contentEquals("main")) {
            return false;
        }
        boolean takesStrings = method.getParameters().size() == 1
                && method.getParameters().get(0).asType().toString().matches("java\\.lang\\.String(\\[\\]|\\.\\.\\.)");
        if (Runtime.version().feature() >= 25) { // which also launches instance methods
            return takesStrings || method.getParameters().isEmpty();
        }
        return takesStrings && method.getModifiers().containsAll(List.of(Modifier.PUBLIC, Modifier.STATIC));
    }
}
