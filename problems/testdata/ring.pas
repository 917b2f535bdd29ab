{ Breadth-first search in a flat array of side 32, whose border is blocked. }
const steps: array[1..8] of longint = (1, -1, 32, -32, 1024, -1024, 32768, -32768);
var
  grid: array[0..1048575] of char;
  queue, seconds: array[0..1048575] of longint;
  buffer: array[0..65535] of byte;
  x, y, z, w, a, b, c, start, head, tail, step, cell, ring: longint;
  row: string;
begin
  settextbuf(input, buffer);
  while not seekeof do begin
    readln(x, y, z, w);
    fillchar(grid, sizeof(grid), '#');
    for a := 1 to x do
      for b := 1 to y do
        for c := 1 to z do begin
          readln(row);
          move(row[1], grid[a * 32768 + b * 1024 + c * 32 + 1], w)
        end;
    start := indexbyte(grid, sizeof(grid), ord('S'));
    ring := indexbyte(grid, sizeof(grid), ord('E'));
    queue[0] := start; seconds[start] := 0; grid[start] := '#';
    head := 0; tail := 1;
    while head < tail do begin
      for step in steps do begin
        cell := queue[head] + step;
        if grid[cell] <> '#' then begin
          grid[cell] := '#';
          seconds[cell] := seconds[queue[head]] + 1;
          queue[tail] := cell;
          inc(tail)
        end
      end;
      inc(head)
    end;
    if grid[ring] = '#' then writeln(seconds[ring]) else writeln('WTF')
  end
end.
