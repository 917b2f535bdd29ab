uses math;
var t: array[0..99, 0..99] of longint;

function Puzzle(a, b: string): longint;
var i, j: longint;
begin
  for i := 1 to length(a) do
    for j := 1 to length(b) do
      if a[i] = b[j] then t[i, j] := t[i - 1, j - 1] + 1 else t[i, j] := max(t[i - 1, j], t[i, j - 1]);
  exit(t[length(a), length(b)])
end;

begin end.
