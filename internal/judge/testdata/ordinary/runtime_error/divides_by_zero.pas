var a, b: longint;
begin
  read(a, b);
  writeln(42 + a div (b - 23))
end.
