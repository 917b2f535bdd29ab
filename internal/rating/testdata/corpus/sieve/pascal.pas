program Sieve;
var n, count, i, j: longint; crossed: array[0..9999] of boolean;
begin
  read(n);
  for i := 2 to n - 1 do
    if not crossed[i] then begin
      inc(count);
      for j := 1 to n div i do crossed[i * j] := true
    end;
  writeln(count)
end.
