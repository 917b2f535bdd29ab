int[] numbers = [.. Console.ReadLine()!.Split().Select(int.Parse)];
var queue = new PriorityQueue<Edge, long>();
foreach (var (to, cost) in numbers.Select((n, i) => (i, n))) queue.Enqueue(new(to, cost), cost);
long Drain() => queue.TryDequeue(out var edge, out _) ? edge.Cost + Drain() : 0;
Console.WriteLine(Drain() switch { > 0 and var sum => sum, _ => -1 });
string? line = await Console.In.ReadLineAsync();
Console.WriteLine($"""{line} {"说再见"[^2..]}""");
Console.WriteLine($"{Math.PI:F2} {(Int128) 1_000_000_000 + System.Numerics.BitOperations.PopCount(127)}");

record Edge(int To, long Cost);
