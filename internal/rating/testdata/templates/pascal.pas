{$mode objfpc}
program Sum; { This remark is unused. }
const
  UnusedMod = 1000000007;
type
  UnusedNode = record
    key: longint;
    case boolean of true: (next: longint);
  end;
  Side = (left, right);
var
  unusedI, a, b, unusedJ: longint;
  unusedTable: array[1..9] of longint;
  s: array[left..right] of longint;

function UnusedGcd(a, b: longint): longint; forward;

procedure UnusedSort(n: longint);
var i: longint;
  procedure Swap; begin case n of 1: i := 0 end end;
begin
  for i := 1 to n do begin Swap end
end;

function UnusedGcd(a, b: longint): longint;
begin
  if b = 0 then exit(a) else exit(UnusedGcd(b, a mod b))
end;

function Add(x, y: longint): longint;
begin
  Result := x + y (* unused *)
end;

begin
  {$IFNDEF ONLINE_JUDGE} assign(input, 'unused.txt'); reset(input); {$ENDIF}
  read(a, b); // unused
  s[left] := Add(a, b);
  writeln(s[left])
end.
