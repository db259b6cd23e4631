// Calls a Java method. The protocol is described in src/runner/function/protocol.rs.

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class GraderDriver {
    private static final Path CLASS_DIRECTORY = Path.of("classes");

    private static final List<Class<?>> INTEGER_TYPES =
        List.of(Short.class, Integer.class, Long.class, BigInteger.class);

    private static Path resultsPath;

    public static void main(String[] arguments) throws Exception {
        resultsPath = Path.of(arguments[0]);
        List<String> calls = List.of(arguments).subList(4, arguments.length);
        writeRecord("started");
        int parameterCount = calls.get(0).startsWith(":") ? 1 : 2;
        Optional<Method> method = findMethod(List.of(arguments[3].split(",")), parameterCount);
        writeRecord(method.isPresent() ? "loaded" : "missing");
        if (method.isPresent()) {
            for (String call : calls) {
                writeRecord(callMethod(method.get(), call.split(":", 2)));
            }
        }
        Runtime.getRuntime().halt(0); // This does not wait for the solution's threads.
    }

    private static void writeRecord(String... fields) throws IOException {
        System.out.flush();
        byte[] record = (String.join("\t", fields) + "\0").getBytes(StandardCharsets.UTF_8);
        Files.write(resultsPath, record, StandardOpenOption.APPEND);
    }

    /** Prefers an overload that takes a path and has `parameterCount`, and then the class Submission. */
    private static Optional<Method> findMethod(List<String> names, int parameterCount) throws Exception {
        List<Method> methods = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(CLASS_DIRECTORY)) {
            for (Path path : paths.filter(Files::isRegularFile).sorted().toArray(Path[]::new)) {
                String name = CLASS_DIRECTORY.relativize(path).toString().replace(File.separatorChar, '.');
                ClassLoader loader = ClassLoader.getSystemClassLoader();
                Class<?> owner = Class.forName(name.replaceAll("\\.class$", ""), false, loader);
                methods.addAll(List.of(owner.getDeclaredMethods()));
            }
        }
        Comparator<Method> preference = Comparator
            .comparing((Method method) -> !canCall(method, parameterCount))
            .thenComparing(method -> method.getDeclaringClass().getSimpleName().equals("Submission") ? 0 : 1);
        return methods.stream().filter(method -> names.contains(method.getName())).min(preference);
    }

    private static boolean canCall(Method method, int parameterCount) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == parameterCount && List.of(String.class, Path.class, File.class).contains(types[0]);
    }

    private static String[] callMethod(Method method, String[] call) {
        try {
            Object value = method.invoke(createReceiver(method), convertArguments(method, call[1], call[0]));
            if (value != null && INTEGER_TYPES.contains(value.getClass())) {
                return new String[] {"integer", value.toString()};
            }
            String absent = method.getReturnType() == void.class ? "nothing" : "null";
            return value == null ? new String[] {"other", "", absent}
                : new String[] {"other", value.getClass().getSimpleName(), value.toString()};
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            return new String[] {"threw", formatError(error.getCause())};
        } catch (ReflectiveOperationException | IllegalArgumentException | LinkageError error) {
            return new String[] {"threw", formatError(error)};
        }
    }

    private static Object createReceiver(Method method) throws ReflectiveOperationException {
        method.setAccessible(true);
        if (Modifier.isStatic(method.getModifiers())) {
            return null;
        }
        var constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Object[] convertArguments(Method method, String path, String steps) {
        if (!canCall(method, steps.isEmpty() ? 1 : 2)) {
            String expected = steps.isEmpty() ? "(String)" : "(String, int)";
            throw new IllegalArgumentException(method.getName() + " must take " + expected);
        }
        Class<?> type = method.getParameterTypes()[0];
        Object file = type == Path.class ? Path.of(path) : type == File.class ? new File(path) : path;
        return steps.isEmpty() ? new Object[] {file} : new Object[] {file, Integer.valueOf(steps)};
    }

    private static String formatError(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return text.toString();
    }
}
