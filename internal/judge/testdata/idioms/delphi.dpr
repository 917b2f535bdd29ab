program Project1;
{$APPTYPE CONSOLE}
uses SysUtils;

function Modulus: Integer;
begin
  Result := 1000000007;
end;

var a, b: Integer; line: string;
begin
  Readln(a, b);
  Readln(line);
  Writeln(a + b, ' ', line, ' 再见 ', Pi:0:2, ' ', Modulus);
end.
