{$M 100000000}
{$R+,Q+}
PROGRAM Contest(input, output);
uses math, sysutils, strutils, dateutils;
label 1;
var a, b: integer; big: int64; line: string; long: ansistring; table: array[1..20000000] of longint;

function depth(n: longint): longint;
var result: longint; { a name that other dialects reserve }
begin
  if n = 0 then exit(0);
  result := depth(n - 1);
  depth := result + 1
end;

begin
  {$ifndef ONLINE_JUDGE} assign(input, 'contest.in'); reset(input); {$endif}
  assign(input, ''); reset(input);
  readln(a, b);
  readln(line);
  goto 1;
  halt(1);
1:a += b;
  long := DupeString('ab', 500);
  fillchar(table, sizeof(table), 0);
  big := int64(1000000007) * 1000000000;
  if (depth(2000000) <> 2000000) or (length(long) <> 1000) or (ord(line[0]) <> 13) or (max(a, b) <> 42) then halt(2);
  if (Format('%.1f', [1.5]) <> '1.5') or (DaysInAMonth(2024, 2) <> 29) or not seekeof then halt(3);
  writeln(a);
  writeln(line, ' 再见');
  writeln(pi:0:2, ' ', IntToStr(big div 1000000000));
  close(input); close(output)
end.
