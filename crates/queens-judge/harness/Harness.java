// Compiles and calls a learner's Java method for `queens test`. The protocol is in
// src/protocol.rs.

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.tools.*;

class Harness {
    static final String FILE = "solution.java";
    // LeetCode's editor needs no imports. They go on line 1, so that no line changes its number.
    static final String IMPORTS =
        "import java.util.*; import java.util.function.*; import java.util.stream.*; "
        + "import java.util.concurrent.atomic.*; import java.math.*; ";
    static PrintStream replies;

    public static void main(String[] arguments) throws Exception {
        replies = new PrintStream(new FileOutputStream("replies", true), true, "UTF-8");
        String entry = arguments[0];
        if (!compiles(withImportsAndClass(Files.readString(Path.of(FILE)), entry))) return;
        tell("compiled");
        Method method = find(entry);
        if (method == null) {
            tell("absent");
            return;
        }
        // If the program is stopped, or exits, this says where it was.
        Thread main = Thread.currentThread();
        Runnable tellWhere = () -> tell("error " + linesOf(main.getStackTrace()) + " ");
        Runtime.getRuntime().addShutdownHook(new Thread(tellWhere));
        try {
            for (int n = Integer.parseInt(arguments[1]); n <= Integer.parseInt(arguments[2]); n++) {
                tell("answer " + json(call(method, n)));
            }
        } catch (Throwable wrapper) {
            Throwable error = wrapper.getCause() == null ? wrapper : wrapper.getCause();
            tell("error " + linesOf(error.getStackTrace()) + " " + error);
        }
    }

    static void tell(String text) {
        replies.println(text.replace('\n', ' '));
    }

    static String withImportsAndClass(String source, String entry) {
        source = source.replaceFirst("(?m)^[ \\t]*package\\s[\\w.]+;", "");
        Matcher holder = Pattern.compile("(?m)(^|;)[ \\t]*(\\w+ +)*class\\s+\\w+").matcher(source);
        if (holder.find() && holder.start() < source.lastIndexOf(entry)) return IMPORTS + source;

        // Methods that were copied without their class.
        int afterImports = 0;
        Matcher imports = Pattern.compile("(?m)^[ \\t]*import\\s.*;").matcher(source);
        while (imports.find()) afterImports = imports.end();
        String methods = source.substring(afterImports);
        return IMPORTS + source.substring(0, afterImports) + "class Solution {" + methods + "\n}";
    }

    static boolean compiles(String source) throws IOException {
        JavaFileObject file =
            new SimpleJavaFileObject(Path.of(FILE).toUri(), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoresBadBytes) {
                    return source;
                }

                // A public class may have any name.
                @Override
                public boolean isNameCompatible(String name, JavaFileObject.Kind kind) {
                    return !name.endsWith("-info");
                }
            };
        DiagnosticCollector<JavaFileObject> heard = new DiagnosticCollector<>();
        Files.createDirectories(Path.of("classes"));
        List<String> options = List.of("-g", "-proc:none", "-d", "classes");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        boolean isValid = compiler.getTask(null, null, heard, options, null, List.of(file)).call();
        for (Diagnostic<?> diagnostic : heard.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.ERROR) continue;
            String message = diagnostic.getMessage(Locale.ROOT).replaceAll("\\n\\s*", "; ");
            tell("invalid " + Math.max(diagnostic.getLineNumber(), 0) + " " + message);
        }
        return isValid;
    }

    /** The method that takes one number, in the class Solution or else in any other. */
    static Method find(String entry) throws Exception {
        File folder = new File("classes");
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toURI().toURL()});
        String[] files = folder.list();
        Arrays.sort(files, Comparator.comparing(name -> !name.equals("Solution.class")));
        for (String file : files) {
            for (Method method :
                 loader.loadClass(file.replace(".class", "")).getDeclaredMethods()) {
                if (method.getName().equals(entry) && method.getParameterCount() == 1)
                    return method;
            }
        }
        return null;
    }

    static Object call(Method method, int n) throws ReflectiveOperationException {
        method.setAccessible(true);
        if (Modifier.isStatic(method.getModifiers())) return method.invoke(null, n);
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return method.invoke(constructor.newInstance(), n);
    }

    /** The learner's own lines in a stack, the innermost first. */
    static String linesOf(StackTraceElement[] stack) {
        String lines = Arrays.stream(stack)
                           .filter(frame -> FILE.equals(frame.getFileName()))
                           .map(frame -> String.valueOf(frame.getLineNumber()))
                           .collect(Collectors.joining(","));
        return lines.isEmpty() ? "0" : lines;
    }

    static String json(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>)value) items.add(json(item));
        } else if (value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            for (int i = 0; i < length; i++) items.add(json(java.lang.reflect.Array.get(value, i)));
        } else {
            return quoted(value.toString());
        }
        return items.toString();
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char mark : text.toCharArray()) {
            boolean isPlain = mark >= ' ' && mark != '"' && mark != '\\';
            quoted.append(isPlain ? String.valueOf(mark) : String.format("\\u%04x", (int)mark));
        }
        return quoted.append('"').toString();
    }
}
