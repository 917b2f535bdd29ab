uses crt;
var a, b: integer; line: string;
begin
  clrscr;
  readln(a, b);
  readln(line);
  writeln(a + b, ' ', line, ' 再见 ', pi:0:2, ' ', 1000000007);
  readkey
end.
