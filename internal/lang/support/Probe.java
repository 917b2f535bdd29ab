package quarry;

import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What a traced program calls. Package trace describes the report. */
public class Probe {
    static final int WHOLE = 0, REAL = 1, LINE = 2;
    static final int PER_SITE = 40, PER_CALL = 2048, MAX_ITEMS = 8, HEAD = 13, EVENT = 24;

    static final ByteBuffer out =
            ByteBuffer.allocate(HEAD + EVENT * PER_CALL).order(ByteOrder.LITTLE_ENDIAN).position(HEAD);
    static FileOutputStream replies;
    static byte[] counts = new byte[0];
    static long steps;

    public static void report() throws IOException {
        if (replies == null) replies = new FileOutputStream("/dev/fd/3");
        out.put(0, (byte) 'T').putInt(1, out.position() - 5).putLong(5, steps);
        replies.write(out.array(), 0, out.position());
        out.position(HEAD);
        steps = 0;
        Arrays.fill(counts, (byte) 0);
    }

    static void add(int site, int kind, long a, long b) {
        steps++;
        if (site >= counts.length) counts = Arrays.copyOf(counts, site + 1);
        if (counts[site] < (kind == LINE ? 1 : PER_SITE) && out.hasRemaining()) {
            counts[site]++;
            out.putInt(site).putInt(kind).putLong(a).putLong(b);
        }
    }

    public static void line(int line, int site) {
        add(site, LINE, line, 0);
    }

    public static void ints(int a, int b, int site) {
        add(site, WHOLE, a, b);
    }

    public static long longs(long a, long b, int site) {
        add(site, WHOLE, a, b);
        return a;
    }

    public static void floats(float a, float b, int site) {
        doubles(a, b, site);
    }

    public static double doubles(double a, double b, int site) {
        add(site, REAL, Double.doubleToRawLongBits(a), Double.doubleToRawLongBits(b));
        return a;
    }

    public static void objects(Object a, Object b, int site) {
        int length = lengthOf(a);
        if (length < 0 || lengthOf(b) < 0) {
            scalars(a, b, site);
            return;
        }
        ints(length, lengthOf(b), site);
        for (int i = 0; length == lengthOf(b) && i < length && i < PER_SITE; i++) {
            Object x = itemOf(a, i), y = itemOf(b, i);
            if (!scalars(x, y, site + 1) || !x.equals(y)) return;
        }
    }

    /** Reports whether both are numbers or characters. */
    static boolean scalars(Object a, Object b, int site) {
        if (a instanceof Character && b instanceof Character) {
            ints((Character) a, (Character) b, site);
        } else if (isWhole(a) && isWhole(b)) {
            longs(((Number) a).longValue(), ((Number) b).longValue(), site);
        } else if (a instanceof Number && b instanceof Number) {
            doubles(((Number) a).doubleValue(), ((Number) b).doubleValue(), site);
        } else {
            return false;
        }
        return true;
    }

    static boolean isWhole(Object v) {
        return v instanceof Integer || v instanceof Long
                || v instanceof BigInteger && ((BigInteger) v).bitLength() < 64;
    }

    static int lengthOf(Object v) {
        if (v instanceof CharSequence) return ((CharSequence) v).length();
        if (v instanceof List) return ((List<?>) v).size();
        return v != null && v.getClass().isArray() ? Array.getLength(v) : -1;
    }

    static Object itemOf(Object v, int i) {
        if (v instanceof CharSequence) return ((CharSequence) v).charAt(i);
        return v instanceof List ? ((List<?>) v).get(i) : Array.get(v, i);
    }

    /** To begin with a text is one way to hold it. Set.of has another order in each process, so it is sorted. */
    public static void search(Object whole, Object part, int site) {
        if (whole instanceof Map) whole = ((Map<?, ?>) whole).keySet();
        if (whole instanceof String && part instanceof String) {
            String text = (String) whole;
            objects(text.substring(0, Math.min(text.length(), lengthOf(part))), part, site);
        } else if (whole instanceof Collection && ((Collection<?>) whole).size() <= MAX_ITEMS) {
            Object[] items = ((Collection<?>) whole).toArray();
            for (Object item : items) {
                if (!(item instanceof Comparable) || item.getClass() != items[0].getClass()) return;
            }
            Arrays.sort(items);
            for (int i = 0; i < items.length; i++) objects(part, items[i], site + 2 * i);
        }
    }

    public static void ending(Object whole, Object part, int site) {
        if (whole instanceof String && part instanceof String) {
            String text = (String) whole;
            objects(text.substring(Math.max(0, text.length() - lengthOf(part))), part, site);
        }
    }
}
