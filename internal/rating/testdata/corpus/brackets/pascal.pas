uses types;

function walk(s: string; left, right: longint): TStringDynArray;
begin
  walk := nil;
  if right = 0 then exit([s]);
  if left > 0 then walk := walk(s + '(', left - 1, right);
  if right > left then walk := concat(walk, walk(s + ')', left, right - 1))
end;

function Puzzle(n: longint): TStringDynArray;
begin
  exit(walk('', n, n))
end;

begin end.
