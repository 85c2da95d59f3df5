
// Follows a pasted class. Each call is the number of its arguments, then each one's depth, text
// mark and value.
class ZermeloDriver {
    static java.io.InputStream in = new java.io.BufferedInputStream(System.in);

    static long next() throws Exception {
        int c = in.read();
        while (c == ' ' || c == '\n') c = in.read();
        if (c < 0) return -1;
        long sign = c == '-' ? -1 : 1, number = 0;
        for (c = c == '-' ? in.read() : c; c >= '0'; c = in.read()) number = 10 * number + c - '0';
        return sign * number;
    }

    static Object read(java.lang.reflect.Type type) throws Exception {
        long number = next();
        if (type == int.class || type == Integer.class) return (int) number;
        if (type == long.class || type == Long.class) return number;
        if (type == char.class || type == Character.class) return (char) number;
        if (type == boolean.class || type == Boolean.class) return number != 0;
        if (type == String.class) {
            StringBuilder text = new StringBuilder();
            while (number-- > 0) text.appendCodePoint((int) next());
            return text.toString();
        }
        if (type instanceof java.lang.reflect.ParameterizedType) {
            java.lang.reflect.Type item = ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
            java.util.List<Object> list = new java.util.ArrayList<>();
            while (number-- > 0) list.add(read(item));
            return list;
        }
        Class<?> item = ((Class<?>) type).getComponentType();
        Object array = java.lang.reflect.Array.newInstance(item, (int) number);
        for (int i = 0; i < number; i++) java.lang.reflect.Array.set(array, i, read(item));
        return array;
    }

    static void show(Object result, StringBuilder line) {
        if (result instanceof Iterable) {
            for (Object item : (Iterable<?>) result) show(item, line);
        } else if (result != null && result.getClass().isArray()) {
            for (int i = 0; i < java.lang.reflect.Array.getLength(result); i++)
                show(java.lang.reflect.Array.get(result, i), line);
        } else {
            line.append(line.length() > 0 ? " " : "").append(result);
        }
    }

    public static void main(String[] unused) throws Throwable {
        java.io.PrintStream answers = System.out;
        System.setOut(System.err); // what the solution prints is no part of its answer
        for (long count; (count = next()) >= 0;) {
            java.lang.reflect.Method entry = null;
            for (java.lang.reflect.Method method : Solution.class.getMethods())
                if (method.getName().equals("{method}") && method.getParameterCount() == count) entry = method;
            Object[] arguments = new Object[(int) count];
            for (int i = 0; i < count; i++) {
                next();
                next();
                arguments[i] = read(entry.getGenericParameterTypes()[i]);
            }
            StringBuilder line = new StringBuilder();
            try {
                show(entry.invoke(new Solution(), arguments), line);
            } catch (java.lang.reflect.InvocationTargetException failure) {
                throw failure.getCause();
            }
            answers.println(line);
        }
    }
}
