import java.io.*;
import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Uses what contest programs use, so that compiling and running it names the classes to archive. */
public class Warm implements Runnable {
    enum Colour { RED, BLACK }

    static class Edge implements Comparable<Edge> {
        final int to;
        final long cost;

        Edge(int to, long cost) { this.to = to; this.cost = cost; }

        @Override public int compareTo(Edge other) { return Long.compare(cost, other.cost); }
    }

    public static void main(String[] args) throws Exception {
        Thread thread = new Thread(null, new Warm(), "deep", 1 << 26);
        thread.start();
        thread.join();
    }

    @Override
    public void run() {
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
            Scanner scanner = new Scanner(new BufferedInputStream(new ByteArrayInputStream((line + " 1.5 x\n").getBytes())));
            long sum = scanner.nextInt() + scanner.nextLong() + (long) scanner.nextDouble() + scanner.nextLine().length();
            sum += new StreamTokenizer(new StringReader(line)).nextToken() + new StringTokenizer(line).countTokens();
            sum += new DataInputStream(System.in).available();
            int[] values = Arrays.stream(line.split("\\s+")).mapToInt(Integer::parseInt).toArray();
            Arrays.sort(values);
            List<Integer> list = IntStream.of(values).boxed().filter(v -> v > 0).map(v -> -v).sorted().collect(Collectors.toList());
            list.sort(Comparator.comparingInt((Integer v) -> v).reversed());
            Collections.sort(new LinkedList<>(list));
            Map<Integer, List<Edge>> graph = new TreeMap<>();
            Queue<Edge> queue = new PriorityQueue<>();
            Deque<int[]> stack = new ArrayDeque<>();
            for (int v : new TreeSet<>(new HashSet<>(list))) {
                graph.computeIfAbsent(v, k -> new ArrayList<>()).add(new Edge(v, sum));
                queue.addAll(graph.get(v));
                stack.push(new int[] {v, new Random(1).nextInt(2)});
            }
            for (Map.Entry<Integer, List<Edge>> entry : new HashMap<>(graph).entrySet()) {
                switch (Colour.values()[entry.getKey() & 1]) {
                    case RED: sum += queue.poll().to; break;
                    default: sum -= stack.pop()[1];
                }
            }
            Supplier<BigInteger> big = () -> BigInteger.TEN.pow(30).mod(BigInteger.valueOf(7));
            var text = new StringBuilder().append(sum).append(' ').append(new BigDecimal(big.get())).append(new BitSet());
            out.printf("%s %d %.3f%n", text, sum, Math.sqrt(2));
            System.out.println(sum > 0 ? String.join(" ", List.of("a", "b")) : 0.5);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
